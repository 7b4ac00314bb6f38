package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// HeatSpec is the desired state of Heat.
type HeatSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves Heat's own API.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// CFN serves the CloudFormation API, to which guests send their signals.
	// +optional
	CFN commonv1.Server `json:"cfn,omitzero"`

	// Engine builds the stacks.
	// +optional
	Engine commonv1.Server `json:"engine,omitzero"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Notifications, if set, is where it reports changes.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Keystone validates the tokens of requests.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// StackDomain is an administrator of its own `userDomain`, in which Heat creates the users of guests.
	// Keystone must also have the role heat_stack_user.
	StackDomain commonv1.PasswordLogin `json:"stackDomain"`

	// Trustee needs no role. Each stack names this user, so it must stay the same one.
	Trustee commonv1.PasswordLogin `json:"trustee"`

	// DeletionPolicy says whether the key of the stacks' stored credentials is deleted with this resource. The default is Retain.
	// +optional
	DeletionPolicy commonv1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}
