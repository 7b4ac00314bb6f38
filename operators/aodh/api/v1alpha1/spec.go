package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// AodhSpec is the desired state of Aodh.
// +kubebuilder:validation:XValidation:rule="has(self.keystone.passwordRef)",message="set keystone.passwordRef, since an application credential cannot use trusts"
type AodhSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Evaluator checks the alarms on metrics.
	// +optional
	Evaluator commonv1.Server `json:"evaluator,omitzero"`

	// Listener checks those on events. It runs only with notifications.
	// +optional
	Listener commonv1.Server `json:"listener,omitzero"`

	// Notifier carries out alarms' actions.
	// +optional
	Notifier commonv1.Server `json:"notifier,omitzero"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Notifications is where Ceilometer sends events to the topic notifications_aodh, and where it reports changes.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Prometheus has Ceilometer's metrics.
	Prometheus commonv1.Prometheus `json:"prometheus"`

	// Keystone validates the tokens of requests. Alarms' trusts name its user.
	Keystone commonv1.KeystoneAuth `json:"keystone"`
}
