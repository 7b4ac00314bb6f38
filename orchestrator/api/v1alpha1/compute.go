package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// Compute gives a cloud hypervisors in other clusters.
type Compute struct {
	// HypervisorClusters names HypervisorPools. Each becomes an availability zone. One that is removed here is left once it has no server.
	// +listType=set
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:XValidation:rule="!('external' in self)",message="external is the pool of spec.dataPlane, and no HypervisorPool"
	// +optional
	HypervisorClusters []commonv1.PoolName `json:"hypervisorClusters,omitempty"`

	// MaxNodesPerPool is how many nodes to claim in each. Unset, it is all that are free.
	// +kubebuilder:validation:Minimum=0
	// +optional
	MaxNodesPerPool *int32 `json:"maxNodesPerPool,omitempty"`

	// LocalNodes is true unless set: the hypervisors of the ControlPlane's own cluster are used too. Turned off, they are left once all are empty.
	// +optional
	LocalNodes *bool `json:"localNodes,omitempty"`

	// Access is how the pools' nodes and the data plane's hosts reach the broker, OVN and the APIs.
	// +optional
	Access Access `json:"access,omitzero"`
}

// Access is one more Service for each thing that hypervisors connect to. Its address stands in their /etc/hosts under the internal name.
// +kubebuilder:validation:XValidation:rule="!has(self.loadBalancerClass) || !has(self.type) || self.type == 'LoadBalancer'",message="loadBalancerClass needs the type LoadBalancer"
type Access struct {
	// Type is LoadBalancer unless set, and that has to give IP addresses. ClusterIP is for a network that routes those.
	// +kubebuilder:validation:Enum=LoadBalancer;ClusterIP
	// +optional
	Type string `json:"type,omitempty"`

	// LoadBalancerClass picks a load balancer. Kubernetes does not let it change.
	// +kubebuilder:validation:MaxLength=316
	// +optional
	LoadBalancerClass string `json:"loadBalancerClass,omitempty"`

	// Annotations go on each Service, to pick an internal range of addresses, say.
	// +kubebuilder:validation:MaxProperties=32
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
}

// HypervisorPool is a cluster whose nodes ControlPlanes can claim. It is the cluster administrator's.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=hypervisorpools,scope=Cluster,categories=c5c3
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Nodes",type=integer,JSONPath=`.status.nodes`
// +kubebuilder:printcolumn:name="Free",type=integer,JSONPath=`.status.freeNodes`
// +kubebuilder:printcolumn:name="Claimed by",type=string,JSONPath=`.status.claimedBy`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:validation:XValidation:rule="self.metadata.name.matches('^[a-z0-9][-a-z0-9]{0,62}$')",message="metadata.name must have no dot and at most 63 characters"
// +kubebuilder:validation:XValidation:rule="self.metadata.name != 'external'",message="the name external is kept for the hosts of an OpenStackDataPlane"
type HypervisorPool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec commonv1.HypervisorPoolSpec `json:"spec"`
	// +optional
	Status HypervisorPoolStatus `json:"status,omitzero"`
}

// CommonStatus returns the part of the status that all c5c3 resources share.
func (r *HypervisorPool) CommonStatus() *commonv1.Status { return &r.Status.Status }

// HypervisorPoolList is a list of HypervisorPool resources.
//
// +kubebuilder:object:root=true
type HypervisorPoolList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []HypervisorPool `json:"items"`
}

// HypervisorPoolStatus is what the pool's cluster last answered.
type HypervisorPoolStatus struct {
	commonv1.Status `json:",inline"`

	// Nodes counts those that are labelled as hypervisors.
	// +optional
	Nodes *int32 `json:"nodes,omitempty"`

	// FreeNodes counts those that no cloud has claimed.
	// +optional
	FreeNodes *int32 `json:"freeNodes,omitempty"`

	// FreeCapacity is the cpu and memory that those can allocate.
	// +optional
	FreeCapacity corev1.ResourceList `json:"freeCapacity,omitempty"`

	// Clouds counts the others, by their cloud's namespace.
	// +optional
	Clouds map[string]int32 `json:"clouds,omitempty"`

	// ClaimedBy is the namespace of the cloud that has a dedicated pool.
	// +optional
	ClaimedBy string `json:"claimedBy,omitempty"`
}
