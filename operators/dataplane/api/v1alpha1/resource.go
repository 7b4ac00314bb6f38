// Package v1alpha1 is the API of the dataplane operator.
//
// +kubebuilder:object:generate=true
// +groupName=dataplane.openstack.c5c3.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

var (
	// GroupVersion is the group and version of this API.
	GroupVersion = schema.GroupVersion{Group: "dataplane.openstack.c5c3.io", Version: "v1alpha1"}
	// AddToScheme registers this API's types.
	AddToScheme = commonv1.SchemeAdder(GroupVersion, &OpenStackDataPlane{}, &OpenStackDataPlaneList{})
)

// OpenStackDataPlane runs a cloud's agents on hosts outside Kubernetes. It configures a host when that host's input
// changes, and each time that its annotation `c5c3.io/run` gets a new value.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=openstackdataplanes,shortName=dataplane,categories=c5c3
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Hosts",type=string,JSONPath=`.status.configuredHosts`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:validation:XValidation:rule="self.metadata.name.matches('^[a-z][-a-z0-9]{0,39}$')",message="metadata.name must start with a letter and have no dot and at most 40 characters, since the children's names are made from it"
type OpenStackDataPlane struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec OpenStackDataPlaneSpec `json:"spec"`
	// +optional
	Status OpenStackDataPlaneStatus `json:"status,omitzero"`
}

// CommonStatus returns the part of the status that all c5c3 resources share.
func (r *OpenStackDataPlane) CommonStatus() *commonv1.Status { return &r.Status.Status }

// OpenStackDataPlaneList is a list of OpenStackDataPlane resources.
//
// +kubebuilder:object:root=true
type OpenStackDataPlaneList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []OpenStackDataPlane `json:"items"`
}
