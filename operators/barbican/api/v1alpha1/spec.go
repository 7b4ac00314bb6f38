package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// BarbicanSpec is the desired state of Barbican.
type BarbicanSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API stores and reads secrets.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Worker generates the keys that users order.
	// +optional
	Worker commonv1.Server `json:"worker,omitzero"`

	// KeystoneListener deletes the secrets of projects that are deleted. It runs only with notifications.
	// +optional
	KeystoneListener commonv1.Workload `json:"keystoneListener,omitzero"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Keystone validates the tokens of requests.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// Notifications is where Keystone sends to the topic notifications_barbican.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// DeletionPolicy says whether the master key is deleted with this resource. The default is Retain.
	// +optional
	DeletionPolicy commonv1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}
