package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// OVNChassis describes one node's switch. An OVNCluster keeps one for each of its hypervisors, and undoes any edit.
// One that you create has no effect, and a condition says so.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=ovnchassis,singular=ovnchassis,categories=c5c3
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Pool",type=string,JSONPath=`.spec.pool`
// +kubebuilder:printcolumn:name="Address",type=string,JSONPath=`.spec.encapsulation.ip`
// +kubebuilder:printcolumn:name="Gateway",type=boolean,JSONPath=`.status.gateway`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type OVNChassis struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec OVNChassisSpec `json:"spec"`
	// +optional
	Status OVNChassisStatus `json:"status,omitzero"`
}

// CommonStatus returns the part of the status that all c5c3 resources share.
func (r *OVNChassis) CommonStatus() *commonv1.Status { return &r.Status.Status }

// OVNChassisList is a list of OVNChassis resources.
//
// +kubebuilder:object:root=true
type OVNChassisList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []OVNChassis `json:"items"`
}

// OVNChassisSpec is one node's switch.
type OVNChassisSpec struct {
	// Hostname is the node's name.
	Hostname commonv1.ObjectName `json:"hostname"`

	// Pool is the node's HypervisorPool, unless the node is in this cluster.
	// +optional
	Pool commonv1.PoolName `json:"pool,omitempty"`

	// SystemID is the chassis's name in OVN.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	SystemID string `json:"systemId,omitempty"`

	// BridgeMappings connect its provider networks.
	// +listType=map
	// +listMapKey=physicalNetwork
	// +kubebuilder:validation:MaxItems=32
	// +optional
	BridgeMappings []BridgeMapping `json:"bridgeMappings,omitempty"`

	// Encapsulation is its end of the tunnels between nodes.
	// +optional
	Encapsulation Encapsulation `json:"encapsulation,omitzero"`
}

// Encapsulation is one end of a tunnel.
type Encapsulation struct {
	// Type is the tunnel's protocol.
	// +kubebuilder:validation:Enum=geneve
	// +optional
	Type string `json:"type,omitempty"`

	// IP is its address.
	// +kubebuilder:validation:MaxLength=45
	// +kubebuilder:validation:XValidation:rule="isIP(self)",message="must be an IP address"
	// +optional
	IP string `json:"ip,omitempty"`
}

// OVNChassisStatus is the observed state of a chassis.
type OVNChassisStatus struct {
	commonv1.Status `json:",inline"`

	// Gateway is set if the southbound database offers the chassis to routers.
	// +optional
	Gateway bool `json:"gateway"`

	// RegisteredAt is when the chassis was first seen in the southbound database.
	// +optional
	RegisteredAt *metav1.Time `json:"registeredAt,omitempty"`

	// LastHeartbeat is when it last confirmed a change that OVN asked all chassis to confirm.
	// +optional
	LastHeartbeat *metav1.Time `json:"lastHeartbeat,omitempty"`
}
