package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// BlazarSpec is the desired state of Blazar.
// +kubebuilder:validation:XValidation:rule="has(self.keystone.passwordRef)",message="set keystone.passwordRef, since an application credential cannot use trusts"
type BlazarSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Manager is the one pod that starts and ends leases.
	// +optional
	Manager commonv1.Pods `json:"manager,omitzero"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Keystone validates the tokens of requests. Leases' trusts name its user.
	Keystone commonv1.KeystoneAuth `json:"keystone"`
}
