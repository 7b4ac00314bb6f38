package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// MasakariSpec is the desired state of Masakari.
// +kubebuilder:validation:XValidation:rule="has(self.keystone.passwordRef)",message="set keystone.passwordRef, since Masakari logs in to Nova in no other way"
type MasakariSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Engine restarts and evacuates servers.
	// +optional
	Engine commonv1.Workload `json:"engine,omitzero"`

	// Compute holds the monitors on each hypervisor, which watch libvirt's events and guests' agents.
	// +optional
	Compute commonv1.Agent `json:"compute,omitzero"`

	// Hypervisors says where those run.
	// +optional
	Hypervisors commonv1.Hypervisors `json:"hypervisors,omitzero"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Coordination holds the locks of several pods.
	// +optional
	Coordination *commonv1.Coordination `json:"coordination,omitempty"`

	// Keystone validates the tokens of requests. Masakari calls Nova with the same login, and the operator calls Masakari with it.
	Keystone commonv1.KeystoneAuth `json:"keystone"`
}
