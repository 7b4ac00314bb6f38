package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// SecretAggregateSpec merges Secrets of its own namespace into one.
// +kubebuilder:validation:XValidation:rule="self.sources.all(s, s.secretRef.name != self.target.name)",message="the target cannot be one of the sources"
type SecretAggregateSpec struct {
	// Sources are followed as they change. While one is missing or two collide, the target stays as it is.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	Sources []AggregateSource `json:"sources"`

	// Target is created, and deleted with this resource. A Secret of that name that is someone else's is left alone.
	Target commonv1.SecretRef `json:"target"`
}

// AggregateSource is a Secret, and the keys to take from it.
type AggregateSource struct {
	// SecretRef names the Secret.
	SecretRef commonv1.SecretRef `json:"secretRef"`

	// Keys is all of them unless set.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=256
	// +optional
	Keys []KeyMapping `json:"keys,omitempty"`
}

// SecretKey is a key of a Secret.
// +kubebuilder:validation:MaxLength=253
// +kubebuilder:validation:Pattern=`^[-._A-Za-z0-9]+$`
type SecretKey string

// KeyMapping copies one key.
type KeyMapping struct {
	// SourceKey must be in the source.
	SourceKey SecretKey `json:"sourceKey"`

	// TargetKey is the same unless set.
	// +optional
	TargetKey SecretKey `json:"targetKey,omitempty"`
}

// SecretAggregate keeps one Secret made of others.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=secretaggregates,categories=c5c3
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Target",type=string,JSONPath=`.spec.target.name`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Merged")].message`
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 63",message="metadata.name must have at most 63 characters, since it becomes a label"
type SecretAggregate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec SecretAggregateSpec `json:"spec"`
	// +optional
	Status commonv1.Status `json:"status,omitzero"`
}

// CommonStatus returns the part of the status that all c5c3 resources share.
func (r *SecretAggregate) CommonStatus() *commonv1.Status { return &r.Status }

// SecretAggregateList is a list of SecretAggregate resources.
//
// +kubebuilder:object:root=true
type SecretAggregateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []SecretAggregate `json:"items"`
}
