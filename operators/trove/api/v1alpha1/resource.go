// Package v1alpha1 is the API of the trove operator.
//
// +kubebuilder:object:generate=true
// +groupName=trove.openstack.c5c3.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

var (
	// GroupVersion is the group and version of this API.
	GroupVersion = schema.GroupVersion{Group: "trove.openstack.c5c3.io", Version: "v1alpha1"}
	// AddToScheme registers this API's types.
	AddToScheme = commonv1.SchemeAdder(GroupVersion, &Trove{}, &TroveList{})
)

// Trove runs the OpenStack service that runs users' databases.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=troves,categories=c5c3
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Release",type=string,JSONPath=`.status.release`
// +kubebuilder:printcolumn:name="Upgrade",type=string,JSONPath=`.status.upgrade.phase`
// +kubebuilder:printcolumn:name="Endpoint",type=string,JSONPath=`.status.endpoint`,priority=1
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:validation:XValidation:rule="self.metadata.name.matches('^[a-z][-a-z0-9]{0,39}$')",message="metadata.name must start with a letter and have no dot and at most 40 characters, since the children's names are made from it"
type Trove struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec TroveSpec `json:"spec"`
	// +optional
	Status commonv1.ServiceStatus `json:"status,omitzero"`
}

// CommonStatus returns the part of the status that all c5c3 resources share.
func (r *Trove) CommonStatus() *commonv1.Status { return &r.Status.Status }

// TroveList is a list of Trove resources.
//
// +kubebuilder:object:root=true
type TroveList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []Trove `json:"items"`
}
