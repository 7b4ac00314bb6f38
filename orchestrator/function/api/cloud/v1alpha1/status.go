package v1alpha1

import poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"

// OpenStackClusterStatus is what was last seen of the cloud.
type OpenStackClusterStatus struct {
	poolsv1.Progress `json:",inline"`

	// Namespace holds the ControlPlane `cloud`, in the control-plane cluster.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Endpoints has each service's public address, or else its internal one.
	// +optional
	Endpoints map[string]string `json:"endpoints,omitempty"`

	// ConsumedPools are those that the cloud uses, or has yet to leave.
	// +optional
	ConsumedPools ConsumedPools `json:"consumedPools,omitzero"`

	// CephResources have the same names on every storage cluster.
	// +optional
	CephResources CephResources `json:"cephResources,omitzero"`
}

// ConsumedPools are a cloud's pools.
type ConsumedPools struct {
	// Hypervisor lists the HypervisorClusters.
	// +optional
	Hypervisor []ConsumedHypervisors `json:"hypervisor,omitempty"`

	// Storage lists the StorageClusters.
	// +optional
	Storage []ConsumedStorage `json:"storage,omitempty"`
}

// ConsumedPool is one of them.
type ConsumedPool struct {
	// Name is the pool's.
	Name poolsv1.Name `json:"name"`

	// Status is the pool's own phase.
	// +optional
	Status poolsv1.Phase `json:"status,omitempty"`
}

// ConsumedHypervisors is a cloud's share of a pool.
type ConsumedHypervisors struct {
	ConsumedPool `json:",inline"`

	// NodeCount is how many nodes the cloud has there.
	NodeCount int `json:"nodeCount"`
}

// ConsumedStorage is a storage cluster.
type ConsumedStorage struct {
	ConsumedPool `json:",inline"`

	// AvailableCapacity is the whole cluster's, before replication. Rook does not report a pool's.
	// +optional
	AvailableCapacity string `json:"availableCapacity,omitempty"`
}

// CephResources are what the claim has made in Ceph.
type CephResources struct {
	// VolumePool is Cinder's.
	// +optional
	VolumePool *CephResource `json:"volumePool,omitempty"`

	// ImagePool is Glance's.
	// +optional
	ImagePool *CephResource `json:"imagePool,omitempty"`

	// EphemeralPool is Nova's.
	// +optional
	EphemeralPool *CephResource `json:"ephemeralPool,omitempty"`

	// Filesystem is Manila's.
	// +optional
	Filesystem *CephResource `json:"filesystem,omitempty"`

	// ObjectStore is Swift's pool.
	// +optional
	ObjectStore *CephResource `json:"objectStore,omitempty"`

	// Client is the cloud's user.
	// +optional
	Client *CephResource `json:"client,omitempty"`
}

// CephResource is one of Rook's objects.
type CephResource struct {
	// Name is its name in Ceph.
	Name string `json:"name"`

	// Status is the worst on any storage cluster.
	// +kubebuilder:validation:Enum=Creating;Ready;Degraded;Failed
	Status string `json:"status"`

	// QuotaBytes is a pool's limit.
	// +optional
	QuotaBytes int64 `json:"quotaBytes,omitempty"`

	// SecretRef names the Secret with the client's login to the first storage cluster, in the cloud's namespace.
	// +optional
	SecretRef string `json:"secretRef,omitempty"`
}
