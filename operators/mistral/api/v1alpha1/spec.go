package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// MistralSpec is the desired state of Mistral.
// +kubebuilder:validation:XValidation:rule="has(self.keystone.passwordRef)",message="set keystone.passwordRef, since an application credential cannot use trusts"
type MistralSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Engine steers the workflows, and starts those of cron triggers.
	// +optional
	Engine commonv1.Workload `json:"engine,omitzero"`

	// Executor runs their actions.
	// +optional
	Executor commonv1.Workload `json:"executor,omitzero"`

	// EventEngine starts those of event triggers.
	// +optional
	EventEngine commonv1.Workload `json:"eventEngine,omitzero"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Notifications is where other services send to the topic notifications_mistral, for event triggers.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Keystone validates the tokens of requests. Triggers' trusts name its user.
	Keystone commonv1.KeystoneAuth `json:"keystone"`
}
