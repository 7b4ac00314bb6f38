package v1alpha1

// The labels with which a cloud holds a node of a pool.
const (
	// CloudLabel names the namespace of the cloud whose agents run on the node.
	CloudLabel = "c5c3.io/cloud"
	// ReleaseLabel shows how far the node is on its way back to the pool. No agent runs beside it.
	ReleaseLabel = "c5c3.io/release"
)

// Conditions for the parts of a service that can fail alone. They do not make it unready,
// but an old credential or CA stays valid until they are true.
const (
	ConditionPoolsReady = "PoolsReady"
	ConditionCellsReady = "CellsReady"
)

// ConditionNodesClaimed is false while a pool gives the cloud no node.
const ConditionNodesClaimed = "NodesClaimed"

// ConditionNodesSettled is false while a hypervisor is being drained, released or removed.
const ConditionNodesSettled = "NodesSettled"

// PoolName is the name of a HypervisorPool, and of its availability zone.
// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
type PoolName string

// NamespaceName is the name of a namespace.
// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
type NamespaceName string

// Hypervisors says where a resource's agents run. In a pool they run on the nodes that the Nova in the same namespace has claimed.
type Hypervisors struct {
	// LocalNodes is true unless set: agents run on the hypervisors of the resource's own cluster too.
	// +optional
	LocalNodes *bool `json:"localNodes,omitempty"`

	// Pools names HypervisorPools.
	// +listType=set
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:XValidation:rule="!('external' in self)",message="external is the pool of dataPlaneRef, and no HypervisorPool"
	// +optional
	Pools []PoolName `json:"pools,omitempty"`

	// DataPlaneRef names an OpenStackDataPlane, whose hosts then are the pool `external`.
	// +optional
	DataPlaneRef *LocalRef `json:"dataPlaneRef,omitempty"`

	// HostAliases tell agents in pools where the names of this cluster are, so that certificates for those names hold there too.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=64
	// +optional
	HostAliases []HostAlias `json:"hostAliases,omitempty"`
}

// HostAlias is a line of /etc/hosts.
type HostAlias struct {
	// Name is a full host name.
	Name ObjectName `json:"name"`

	// IP is where hypervisors reach it.
	// +kubebuilder:validation:MaxLength=45
	// +kubebuilder:validation:XValidation:rule="isIP(self)",message="must be an IP address"
	IP string `json:"ip"`
}

// HypervisorPoolSpec is a cluster of hypervisors, and who may use it.
type HypervisorPoolSpec struct {
	// KubeconfigSecretRef is the operators' way into the cluster. A renewal is picked up.
	KubeconfigSecretRef KubeconfigRef `json:"kubeconfigSecretRef"`

	// Namespaces are those whose clouds may use the pool. Such a cloud's owner is root on the nodes that it claims.
	// +listType=set
	// +kubebuilder:validation:MaxItems=1024
	// +optional
	Namespaces []NamespaceName `json:"namespaces,omitempty"`

	// Dedicated gives the pool to the first of those clouds that asks for it, and to no other.
	// +optional
	Dedicated bool `json:"dedicated,omitempty"`
}

// KubeconfigRef names a kubeconfig that refers to no file or program.
type KubeconfigRef struct {
	// Name is the Secret's name.
	Name ObjectName `json:"name"`

	// Namespace is the operators', and never a cloud's.
	// +kubebuilder:default=c5c3-system
	// +optional
	Namespace NamespaceName `json:"namespace,omitempty"`

	// Key is the key in the Secret.
	// +kubebuilder:default=kubeconfig
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Key string `json:"key,omitempty"`
}

// PoolStatus is a cloud's share of one pool.
type PoolStatus struct {
	// Name is the pool's name.
	Name PoolName `json:"name"`

	// Cell is the cell of its hypervisors.
	Cell string `json:"cell"`

	// Nodes is the number of nodes that the cloud held when the pool last answered.
	Nodes int `json:"nodes"`
}
