package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// ZaqarSpec is the desired state of Zaqar.
type ZaqarSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// WebSocket serves the same over WebSockets, on port 9000.
	// +optional
	WebSocket commonv1.Workload `json:"webSocket,omitzero"`

	// Valkey keeps the messages. The Secret of an existing one is like that of coordination.
	// +optional
	Valkey commonv1.Store `json:"valkey,omitzero"`

	// Database holds the queues.
	Database commonv1.Database `json:"database"`

	// Keystone validates the tokens of requests.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// Trustee is the user to which subscribers delegate their rights. It needs no role, and must stay the same.
	Trustee commonv1.PasswordLogin `json:"trustee"`

	// DeletionPolicy says what becomes of the messages when this resource is deleted. The default is Retain.
	// +optional
	DeletionPolicy commonv1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}
