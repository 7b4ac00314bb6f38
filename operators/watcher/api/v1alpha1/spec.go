package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// WatcherSpec is the desired state of Watcher.
type WatcherSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// DecisionEngine is the one pod that runs audits.
	// +optional
	DecisionEngine commonv1.Pods `json:"decisionEngine,omitzero"`

	// Applier is the one pod that carries out action plans.
	// +optional
	Applier commonv1.Pods `json:"applier,omitzero"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Notifications is where Nova sends its versioned ones to the topic notifications_watcher. Without them, audits see changes an hour late.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Prometheus has Ceilometer's metrics.
	Prometheus commonv1.Prometheus `json:"prometheus"`

	// Keystone validates the tokens of requests. Watcher calls other services with the same login.
	Keystone commonv1.KeystoneAuth `json:"keystone"`
}
