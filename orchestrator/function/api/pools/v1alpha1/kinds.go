package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// ControlPlaneCluster is a Crossplane claim for a Shoot that runs clouds' APIs.
//
// +kubebuilder:object:root=true
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Shoot",type=string,JSONPath=`.status.clusterName`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`
type ControlPlaneCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec ControlPlaneClusterSpec `json:"spec"`
	// +optional
	Status ClusterStatus `json:"status,omitzero"`
}

// ControlPlaneClusterSpec describes its nodes.
type ControlPlaneClusterSpec struct {
	Cluster `json:",inline"`

	// Workers is the number of nodes.
	// +kubebuilder:default=5
	// +optional
	Workers Workers `json:"workers"`

	// MachineType is the Composition's unless set.
	// +optional
	MachineType commonv1.ObjectName `json:"machineType,omitempty"`

	// MachinePool is a zone of Gardener's CloudProfile. Unset, the Composition's zones are used.
	// +optional
	MachinePool commonv1.ObjectName `json:"machinePool,omitempty"`

	// VolumeSize is each node's disk.
	// +kubebuilder:default="200Gi"
	// +optional
	VolumeSize resource.Quantity `json:"volumeSize"`

	// HighAvailability has the Shoot's own control plane outlive a node.
	// +kubebuilder:validation:XValidation:rule="self || !oldSelf",message="Gardener cannot turn high availability off"
	// +kubebuilder:default=true
	// +optional
	HighAvailability bool `json:"highAvailability"`
}

// HypervisorCluster is a Crossplane claim for a Shoot of hypervisors, and its HypervisorPool.
//
// +kubebuilder:object:root=true
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Shoot",type=string,JSONPath=`.status.clusterName`
// +kubebuilder:printcolumn:name="Nodes",type=integer,JSONPath=`.status.nodeCount`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`
type HypervisorCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec HypervisorClusterSpec `json:"spec"`
	// +optional
	Status HypervisorClusterStatus `json:"status,omitzero"`
}

// HypervisorClusterSpec describes its nodes.
// +kubebuilder:validation:XValidation:rule="self.workers <= self.maxWorkers",message="workers must not exceed maxWorkers"
// +kubebuilder:validation:XValidation:rule="has(self.controlPlaneCluster) == has(oldSelf.controlPlaneCluster) && (!has(self.controlPlaneCluster) || self.controlPlaneCluster == oldSelf.controlPlaneCluster)",message="controlPlaneCluster cannot change"
type HypervisorClusterSpec struct {
	Cluster `json:",inline"`

	// ControlPlaneCluster is the one whose clouds may use the pool. The default is `<region>-control-plane`.
	// +optional
	ControlPlaneCluster Name `json:"controlPlaneCluster,omitempty"`

	// Workers is the least number of nodes.
	// +kubebuilder:default=20
	// +optional
	Workers Workers `json:"workers"`

	// MaxWorkers is the most that Gardener's autoscaler may add up to.
	// +kubebuilder:default=100
	// +optional
	MaxWorkers Workers `json:"maxWorkers"`

	// Labels go on every node. `dedicated: "true"` also has the effect of the field dedicated.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// IronCore picks the machines.
	// +kubebuilder:default={}
	// +optional
	IronCore IronCore `json:"ironcore"`
}

// HypervisorClusterStatus adds what its HypervisorPool reports.
type HypervisorClusterStatus struct {
	ClusterStatus `json:",inline"`

	// NodeCount counts the hypervisors.
	// +optional
	NodeCount *int32 `json:"nodeCount,omitempty"`

	// AvailableCapacity is that of the nodes that no cloud has.
	// +optional
	AvailableCapacity *ComputeCapacity `json:"availableCapacity,omitempty"`
}

// ComputeCapacity is before overcommitment.
type ComputeCapacity struct {
	// VCPUs counts processor threads.
	VCPUs int64 `json:"vcpus"`

	// MemoryGB is in GiB.
	MemoryGB int64 `json:"memoryGB"`
}

// StorageCluster is a Crossplane claim for a Shoot with a CephCluster.
//
// +kubebuilder:object:root=true
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Shoot",type=string,JSONPath=`.status.clusterName`
// +kubebuilder:printcolumn:name="Health",type=string,JSONPath=`.status.health`
// +kubebuilder:printcolumn:name="Available",type=string,JSONPath=`.status.capacity.available`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`
type StorageCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec StorageClusterSpec `json:"spec"`
	// +optional
	Status StorageClusterStatus `json:"status,omitzero"`
}

// StorageClusterSpec describes its nodes and its Ceph.
// +kubebuilder:validation:XValidation:rule="self.ceph.replicationFactor <= self.workers && self.ceph.replicationFactor <= self.ceph.osdCount",message="each copy needs a worker and an OSD of its own: lower ceph.replicationFactor"
type StorageClusterSpec struct {
	Cluster `json:",inline"`

	// Workers is the number of nodes.
	// +kubebuilder:validation:XValidation:rule="self >= oldSelf",message="workers cannot shrink: Gardener would pick a node with data"
	// +kubebuilder:default=5
	// +optional
	Workers Workers `json:"workers"`

	// IronCore picks the machines.
	// +kubebuilder:default={}
	// +optional
	IronCore IronCore `json:"ironcore"`

	// Ceph describes the OSDs.
	// +kubebuilder:default={}
	// +optional
	Ceph OSDs `json:"ceph"`
}

// OSDs each get a volume of the Composition's StorageClass.
type OSDs struct {
	// OSDCount is their number.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=10000
	// +kubebuilder:validation:XValidation:rule="self >= oldSelf",message="osdCount cannot shrink: Rook removes no OSD"
	// +kubebuilder:default=15
	// +optional
	OSDCount int32 `json:"osdCount"`

	// DeviceClass is theirs in the CRUSH map.
	// +kubebuilder:validation:Pattern=`^[a-z][a-z0-9]{0,31}$`
	// +kubebuilder:default=nvme
	// +optional
	DeviceClass string `json:"deviceClass"`

	// TargetCapacity is what has to fit after replication, and sizes the volumes. Unset, each has 1Ti.
	// +optional
	TargetCapacity *resource.Quantity `json:"targetCapacity,omitempty"`

	// ReplicationFactor is the default of Ceph's pools, and what targetCapacity allows for.
	// +kubebuilder:default=3
	// +optional
	ReplicationFactor Copies `json:"replicationFactor"`
}

// StorageClusterStatus adds what its CephCluster reports.
type StorageClusterStatus struct {
	ClusterStatus `json:",inline"`

	// Capacity is before replication.
	// +optional
	Capacity *StorageCapacity `json:"capacity,omitempty"`

	// Health is Ceph's, such as HEALTH_OK.
	// +optional
	Health string `json:"health,omitempty"`
}

// StorageCapacity is in whole GiB.
type StorageCapacity struct {
	// Total is that of all OSDs.
	Total string `json:"total"`

	// Available is what is free.
	Available string `json:"available"`

	// Used is the rest.
	Used string `json:"used"`
}
