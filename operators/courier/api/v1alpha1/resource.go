// Package v1alpha1 is the API of the courier operator.
//
// +kubebuilder:object:generate=true
// +groupName=courier.c5c3.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

var (
	// GroupVersion is the group and version of this API.
	GroupVersion = schema.GroupVersion{Group: "courier.c5c3.io", Version: "v1alpha1"}
	// AddToScheme registers this API's types.
	AddToScheme = commonv1.SchemeAdder(GroupVersion, &SecretDelivery{}, &SecretDeliveryList{})
)

// SecretDelivery keeps a login from another cluster in the Secret with its own name, and may keep a copy in a third cluster.
// Claims use it, so that no key passes through one of Crossplane's objects.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=secretdeliveries,categories=c5c3
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Expires",type=string,JSONPath=`.status.expires`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 63",message="metadata.name must have at most 63 characters, since it becomes a label"
type SecretDelivery struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="a delivery cannot change: delete it and create another"
	Spec SecretDeliverySpec `json:"spec"`
	// +optional
	Status SecretDeliveryStatus `json:"status,omitzero"`
}

// CommonStatus returns the part of the status that all c5c3 resources share.
func (r *SecretDelivery) CommonStatus() *commonv1.Status { return &r.Status.Status }

// SecretDeliveryList is a list of SecretDelivery resources.
//
// +kubebuilder:object:root=true
type SecretDeliveryList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []SecretDelivery `json:"items"`
}

// SecretDeliverySpec says where the login is from, and where its copy goes.
// +kubebuilder:validation:XValidation:rule="has(self.shoot) != has(self.cephClient)",message="set exactly one of shoot and cephClient"
type SecretDeliverySpec struct {
	// Shoot is one of Gardener's. Its administrator's `kubeconfig` is renewed when a third of its life has passed.
	// +optional
	Shoot *RemoteRef `json:"shoot,omitempty"`

	// CephClient is one of Rook's. Its `userID`, `userKey` and `monitors` are followed as they change.
	// +optional
	CephClient *RemoteRef `json:"cephClient,omitempty"`

	// CopyTo is a Secret to create. It goes when this resource does.
	// +optional
	CopyTo *RemoteRef `json:"copyTo,omitempty"`
}

// RemoteRef names an object in another cluster.
type RemoteRef struct {
	// KubeconfigSecretRef has that cluster's `kubeconfig`, which may refer to no file or program.
	KubeconfigSecretRef commonv1.SecretRef `json:"kubeconfigSecretRef"`

	// Namespace is the object's.
	Namespace commonv1.NamespaceName `json:"namespace"`

	// Name is the object's.
	Name commonv1.ObjectName `json:"name"`
}

// SecretDeliveryStatus is the observed state of a delivery.
type SecretDeliveryStatus struct {
	commonv1.Status `json:",inline"`

	// Expires is when a Shoot's current kubeconfig stops working.
	// +optional
	Expires *metav1.Time `json:"expires,omitempty"`
}
