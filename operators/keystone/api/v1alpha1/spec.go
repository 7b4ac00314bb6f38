package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// KeystoneSpec is the desired state of Keystone.
type KeystoneSpec struct {
	commonv1.ServiceSpec `json:",inline"`
	commonv1.Server      `json:",inline"`

	// Database holds users, projects and the catalog.
	Database commonv1.Database `json:"database"`

	// Notifications, if set, is where it reports changes.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Fernet says how the keys that seal tokens are rotated.
	// +optional
	Fernet Fernet `json:"fernet,omitzero"`

	// Bootstrap creates the first administrator, the region and Keystone's own endpoints.
	// Leave it out for a database that has them.
	// +optional
	Bootstrap *Bootstrap `json:"bootstrap,omitempty"`

	// Federation cannot be enabled in this version.
	// +optional
	Federation Federation `json:"federation,omitzero"`

	// DeletionPolicy says whether the fernet and credential keys are deleted with this resource. The default is Retain.
	// +optional
	DeletionPolicy commonv1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// Fernet is the rotation of token keys. Changing the annotation c5c3.io/rotate rotates them now.
type Fernet struct {
	// RotationSchedule is a cron schedule in UTC. The default is weekly, `0 0 * * 0`.
	// +kubebuilder:validation:MaxLength=128
	// +kubebuilder:validation:Pattern=`^[-@*/,? A-Za-z0-9]+$`
	// +optional
	RotationSchedule string `json:"rotationSchedule,omitempty"`

	// MaxActiveKeys must cover a token's life on this schedule; unset, it is the least number that does.
	// Rotations outside the schedule keep further keys for as long as a token may need them.
	// +kubebuilder:validation:Minimum=3
	// +kubebuilder:validation:Maximum=1000
	// +optional
	MaxActiveKeys int32 `json:"maxActiveKeys,omitempty"`
}

// Bootstrap is the first administrator. It runs again when one of its values or the image changes,
// and then sets the user's password to the Secret's.
type Bootstrap struct {
	// AdminUser gets the admin role on the project admin, in the default domain.
	// +kubebuilder:default=admin
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=255
	// +optional
	AdminUser string `json:"adminUser,omitempty"`

	// AdminPasswordSecretRef holds that user's password.
	AdminPasswordSecretRef commonv1.SecretKeyRef `json:"adminPasswordSecretRef"`

	// Region is the region of Keystone's endpoints.
	// +kubebuilder:default=RegionOne
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=255
	// +optional
	Region string `json:"region,omitempty"`
}

// Federation is login through another identity provider.
type Federation struct {
	// Enabled must be false.
	// +kubebuilder:validation:XValidation:rule="!self",message="federation is not supported"
	// +optional
	Enabled bool `json:"enabled,omitempty"`
}

// KeystoneStatus is the observed state of Keystone.
type KeystoneStatus struct {
	commonv1.ServiceStatus `json:",inline"`

	// Fernet describes the token keys.
	// +optional
	Fernet FernetStatus `json:"fernet,omitzero"`
}

// FernetStatus describes the token keys.
type FernetStatus struct {
	// ActiveKeys is the number of keys, the staged one included.
	// +optional
	ActiveKeys int `json:"activeKeys,omitempty"`

	// LastRotation is when the keys were last rotated.
	// +optional
	LastRotation *metav1.Time `json:"lastRotation,omitempty"`

	// NextRotation is when they will be rotated next.
	// +optional
	NextRotation *metav1.Time `json:"nextRotation,omitempty"`
}
