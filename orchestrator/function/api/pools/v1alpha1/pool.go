// Package v1alpha1 has the claims for the clusters that clouds run on. Their XRDs are generated from these types.
//
// +groupName=crossplane.c5c3.io
package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// Name is a pool's name, which is unique among the three kinds.
// +kubebuilder:validation:MaxLength=40
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
type Name string

// Region is one of Gardener's. It cannot change.
// +kubebuilder:validation:MaxLength=26
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="the region cannot change"
type Region string

// Copies is how often Ceph stores a thing.
// +kubebuilder:validation:Minimum=1
// +kubebuilder:validation:Maximum=5
type Copies int32

// Workers is a number of nodes.
// +kubebuilder:validation:Minimum=1
// +kubebuilder:validation:Maximum=1000
type Workers int32

// Cluster is what every pool has.
// +kubebuilder:validation:XValidation:rule="has(self.name) == has(oldSelf.name) && (!has(self.name) || self.name == oldSelf.name)",message="name cannot change"
type Cluster struct {
	// Name is what clouds call the pool. The default is the claim's name.
	// +optional
	Name Name `json:"name,omitempty"`

	// Region is where it runs. Only clouds of that region may use it.
	Region Region `json:"region"`

	// KubernetesVersion is Gardener's default unless set.
	// +kubebuilder:validation:Pattern=`^[0-9]+\.[0-9]+(\.[0-9]+)?$`
	// +optional
	KubernetesVersion string `json:"kubernetesVersion,omitempty"`

	// NodeCIDR is the Composition's unless set. Clusters that share a network each need their own.
	// +optional
	NodeCIDR commonv1.CIDR `json:"nodeCIDR,omitempty"`

	// Tenants are the namespaces whose claims may start to use it. Unset, all may.
	// +listType=set
	// +kubebuilder:validation:MaxItems=1024
	// +optional
	Tenants []commonv1.NamespaceName `json:"tenants,omitempty"`

	// Dedicated admits no cloud while another uses the pool.
	// +optional
	Dedicated bool `json:"dedicated,omitempty"`

	// DeletionPolicy is Retain unless set: a deleted claim leaves its Shoot, and a pool of the same name has it again.
	// +optional
	DeletionPolicy commonv1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// IronCore picks the machines.
type IronCore struct {
	// MachinePool is a zone of Gardener's CloudProfile. Unset, the Composition's zones are used.
	// +optional
	MachinePool commonv1.ObjectName `json:"machinePool,omitempty"`

	// MachineClass is one of its machine types.
	// +kubebuilder:default=baremetal-kvm
	// +optional
	MachineClass commonv1.ObjectName `json:"machineClass"`
}

// Phase is Pending while a claim waits for a pool, Failed while a person has to act, and Degraded if what was Ready no longer is.
// +kubebuilder:validation:Enum=Pending;Provisioning;Ready;Degraded;Failed
type Phase string

// The phases.
const (
	PhasePending      Phase = "Pending"
	PhaseProvisioning Phase = "Provisioning"
	PhaseReady        Phase = "Ready"
	PhaseDegraded     Phase = "Degraded"
	PhaseFailed       Phase = "Failed"
)

// Progress is what every claim reports.
type Progress struct {
	// Phase sums it up.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// Message says what the claim waits for. The condition Provisioned repeats it.
	// +optional
	Message string `json:"message,omitempty"`

	// ReadyDigest stands for what the claim asked for when it was last Ready.
	// +optional
	ReadyDigest string `json:"readyDigest,omitempty"`
}

// Summary returns this part of a status.
func (p *Progress) Summary() *Progress { return p }

// ClusterStatus is what every pool reports.
type ClusterStatus struct {
	Progress `json:",inline"`

	// ClusterName is the Shoot's name, which Gardener keeps short.
	// +optional
	ClusterName string `json:"clusterName,omitempty"`

	// KubeconfigSecretRef holds an administrator's `kubeconfig`, which is kept current.
	// +optional
	KubeconfigSecretRef *commonv1.ObjectRef `json:"kubeconfigSecretRef,omitempty"`

	// UsedBy lists the claims that it has admitted. While there is one, the pool cannot be deleted.
	// +optional
	UsedBy []string `json:"usedBy,omitempty"`
}
