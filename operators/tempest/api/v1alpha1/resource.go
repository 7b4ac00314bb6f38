// Package v1alpha1 is the API of the tempest operator.
//
// +kubebuilder:object:generate=true
// +groupName=tempest.openstack.c5c3.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

var (
	// GroupVersion is the group and version of this API.
	GroupVersion = schema.GroupVersion{Group: "tempest.openstack.c5c3.io", Version: "v1alpha1"}
	// AddToScheme registers this API's types.
	AddToScheme = commonv1.SchemeAdder(GroupVersion, &Tempest{}, &TempestList{})
)

// Tempest runs OpenStack's test suite against a cloud: on its schedule, and each time that its annotation
// `c5c3.io/run` gets a new value.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=tempests,categories=c5c3
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Passed",type=string,JSONPath=`.status.conditions[?(@.type=="TestsPassed")].status`
// +kubebuilder:printcolumn:name="Last run",type=date,JSONPath=`.status.lastRun`
// +kubebuilder:printcolumn:name="Running",type=string,JSONPath=`.status.running`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="TestsPassed")].message`
// +kubebuilder:validation:XValidation:rule="self.metadata.name.matches('^[a-z][-a-z0-9]{0,31}$')",message="metadata.name must start with a letter and have no dot and at most 32 characters, since the children's names are made from it"
type Tempest struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec TempestSpec `json:"spec"`
	// +optional
	Status TempestStatus `json:"status,omitzero"`
}

// CommonStatus returns the part of the status that all c5c3 resources share.
func (r *Tempest) CommonStatus() *commonv1.Status { return &r.Status.Status }

// TempestList is a list of Tempest resources.
//
// +kubebuilder:object:root=true
type TempestList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []Tempest `json:"items"`
}
