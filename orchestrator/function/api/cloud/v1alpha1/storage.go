package v1alpha1

import poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"

// Storage describes the cloud's Ceph pools.
type Storage struct {
	// Ceph applies to each of the storage clusters.
	// +kubebuilder:default={}
	// +optional
	Ceph CephLayout `json:"ceph"`
}

// CephLayout describes the pools. Turning one off leaves it in Ceph, with its data.
type CephLayout struct {
	// VolumePool is Cinder's, on every storage cluster.
	// +kubebuilder:default={}
	// +optional
	VolumePool VolumePool `json:"volumePool"`

	// ImagePool is Glance's.
	// +kubebuilder:default={}
	// +optional
	ImagePool BlockPool `json:"imagePool"`

	// EphemeralPool holds the disks of Nova's servers.
	// +kubebuilder:default={}
	// +optional
	EphemeralPool EphemeralPool `json:"ephemeralPool"`

	// Filesystem is a CephFS for Manila, on every storage cluster.
	// +kubebuilder:default={}
	// +optional
	Filesystem SharedFilesystem `json:"filesystem"`

	// ObjectStore gives the cloud Swift's API, from Ceph's gateway.
	// +kubebuilder:default={}
	// +optional
	ObjectStore ObjectStore `json:"objectStore"`
}

// BlockPool is a pool of block devices.
type BlockPool struct {
	// Replication is the number of copies.
	// +kubebuilder:default=3
	// +optional
	Replication poolsv1.Copies `json:"replication"`

	// Compression is BlueStore's mode.
	// +kubebuilder:validation:Enum=none;passive;aggressive;force
	// +kubebuilder:default=aggressive
	// +optional
	Compression string `json:"compression"`
}

// VolumePool is a BlockPool with a quota.
type VolumePool struct {
	BlockPool `json:",inline"`

	// QuotaGB is in GiB, on each storage cluster. Zero is no limit.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=8000000
	// +optional
	QuotaGB int64 `json:"quotaGB,omitempty"`
}

// EphemeralPool is not compressed.
type EphemeralPool struct {
	// Enabled is false for disks on the hypervisors.
	// +kubebuilder:default=true
	// +optional
	Enabled bool `json:"enabled"`

	// Replication is the number of copies.
	// +kubebuilder:default=2
	// +optional
	Replication poolsv1.Copies `json:"replication"`
}

// SharedFilesystem has one active metadata server, and one that stands by.
type SharedFilesystem struct {
	// Enabled creates it even without Manila.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// DataPoolReplication is the number of copies of the files.
	// +kubebuilder:default=3
	// +optional
	DataPoolReplication poolsv1.Copies `json:"dataPoolReplication"`

	// MetadataPoolReplication is the number of copies of the directories.
	// +kubebuilder:default=3
	// +optional
	MetadataPoolReplication poolsv1.Copies `json:"metadataPoolReplication"`
}

// ObjectStore is one pool. Its gateway runs beside the cloud's other APIs.
type ObjectStore struct {
	// Enabled is false unless set.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// DataPoolReplication is the number of copies.
	// +kubebuilder:default=3
	// +optional
	DataPoolReplication poolsv1.Copies `json:"dataPoolReplication"`
}
