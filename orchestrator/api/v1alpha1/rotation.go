package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// RotationType is a kind of credential.
// +kubebuilder:validation:Enum=applicationCredential;database;messaging;servicePassword;adminPassword
type RotationType string

// The kinds of credential.
const (
	RotateApplicationCredential RotationType = "applicationCredential"
	RotateDatabase              RotationType = "database"
	RotateMessaging             RotationType = "messaging"
	RotateServicePassword       RotationType = "servicePassword"
	RotateAdminPassword         RotationType = "adminPassword"
)

// RotationSchedule says when a credential is replaced.
// +kubebuilder:validation:XValidation:rule="!has(self.preRotationDays) || self.preRotationDays < self.intervalDays",message="preRotationDays must be less than intervalDays"
type RotationSchedule struct {
	// IntervalDays is the age that a credential should not reach.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=3650
	IntervalDays int32 `json:"intervalDays"`

	// PreRotationDays is how much sooner its rotation begins.
	// +kubebuilder:validation:Minimum=0
	// +optional
	PreRotationDays int32 `json:"preRotationDays,omitempty"`
}

// Rotation has the ControlPlane keep a CredentialRotation for each of its credentials of some types.
type Rotation struct {
	// Types is applicationCredential unless set. An empty list rotates nothing.
	// +listType=set
	// +kubebuilder:default={applicationCredential}
	// +optional
	Types []RotationType `json:"types,omitzero"`

	// Schedule is 90 days, with 7 of preRotationDays, unless set.
	// +kubebuilder:default={intervalDays: 90, preRotationDays: 7}
	// +optional
	Schedule *RotationSchedule `json:"schedule,omitempty"`

	// GracePeriodDays is that of each CredentialRotation.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=365
	// +optional
	GracePeriodDays *int32 `json:"gracePeriodDays,omitempty"`
}

// CredentialRotationSpec names one credential of a ControlPlane. Changing the annotation c5c3.io/rotate rotates it now.
// +kubebuilder:validation:XValidation:rule="has(self.targetServiceUser) || self.rotationType == 'adminPassword'",message="targetServiceUser is required"
// +kubebuilder:validation:XValidation:rule="self.rotationType == oldSelf.rotationType && has(self.targetServiceUser) == has(oldSelf.targetServiceUser) && (!has(self.targetServiceUser) || self.targetServiceUser == oldSelf.targetServiceUser)",message="the credential cannot change: create another CredentialRotation"
// +kubebuilder:validation:XValidation:rule="!has(oldSelf.controlPlaneRef) || (has(self.controlPlaneRef) && self.controlPlaneRef.name == oldSelf.controlPlaneRef.name)",message="controlPlaneRef cannot change: create another CredentialRotation"
type CredentialRotationSpec struct {
	// ControlPlaneRef is the namespace's only ControlPlane unless set.
	// +optional
	ControlPlaneRef *ControlPlaneRef `json:"controlPlaneRef,omitempty"`

	// TargetServiceUser is a service's name, nova-compute or k-orc. For adminPassword it is admin, or unset.
	// +optional
	TargetServiceUser commonv1.ObjectName `json:"targetServiceUser,omitempty"`

	// RotationType says which of the user's credentials it is.
	// +kubebuilder:default=applicationCredential
	// +optional
	RotationType RotationType `json:"rotationType,omitempty"`

	// Schedule, if set, rotates it by its age.
	// +optional
	Schedule *RotationSchedule `json:"schedule,omitempty"`

	// GracePeriodDays is how long the old credential works after its last consumer has left it.
	// A rotation by annotation ends the grace period of the one before. The administrator's password has none.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=365
	// +optional
	GracePeriodDays *int32 `json:"gracePeriodDays,omitempty"`
}

// ControlPlaneRef names a ControlPlane in the same namespace.
type ControlPlaneRef struct {
	// Name is the ControlPlane's name.
	Name commonv1.ObjectName `json:"name"`
}

// CredentialRotationStatus is the observed state of a credential.
type CredentialRotationStatus struct {
	commonv1.Status `json:",inline"`

	// Phase is Idle, Creating, RollingOut or GracePeriod.
	// +optional
	Phase string `json:"phase,omitempty"`

	// CurrentCredentialID is the ID of the application credential that consumers get, or else the name of their user.
	// +optional
	CurrentCredentialID string `json:"currentCredentialID,omitempty"`

	// LastRotation is when the current credential replaced the one before.
	// +optional
	LastRotation *metav1.Time `json:"lastRotation,omitempty"`

	// NextRotation is when the schedule begins the next one.
	// +optional
	NextRotation *metav1.Time `json:"nextRotation,omitempty"`

	// Revocation is when the grace period ends.
	// +optional
	Revocation *metav1.Time `json:"revocation,omitempty"`

	// LastRequest is the last value of the annotation c5c3.io/rotate that began a rotation.
	// +optional
	LastRequest string `json:"lastRequest,omitempty"`
}

// CredentialRotation replaces one credential of a ControlPlane, with no failed request.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=credentialrotations,categories=c5c3
// +kubebuilder:printcolumn:name="User",type=string,JSONPath=`.spec.targetServiceUser`
// +kubebuilder:printcolumn:name="Type",type=string,JSONPath=`.spec.rotationType`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Last",type=date,JSONPath=`.status.lastRotation`
// +kubebuilder:printcolumn:name="Next",type=string,JSONPath=`.status.nextRotation`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Rotated")].message`
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 63",message="metadata.name must have at most 63 characters"
type CredentialRotation struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec CredentialRotationSpec `json:"spec"`
	// +optional
	Status CredentialRotationStatus `json:"status,omitzero"`
}

// CommonStatus returns the part of the status that all c5c3 resources share.
func (r *CredentialRotation) CommonStatus() *commonv1.Status { return &r.Status.Status }

// CredentialRotationList is a list of CredentialRotation resources.
//
// +kubebuilder:object:root=true
type CredentialRotationList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []CredentialRotation `json:"items"`
}
