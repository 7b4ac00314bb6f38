package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// TroveSpec is the desired state of Trove.
// +kubebuilder:validation:XValidation:rule="has(self.keystone.passwordRef)",message="set keystone.passwordRef, since Trove logs in to other services in no other way"
type TroveSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// TaskManager builds and changes users' databases.
	// +optional
	TaskManager commonv1.Workload `json:"taskManager,omitzero"`

	// Conductor takes their guests' reports.
	// +optional
	Conductor commonv1.Server `json:"conductor,omitzero"`

	// Guests are the servers that run those databases.
	// +optional
	Guests Guests `json:"guests,omitzero"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker. Each guest keeps the login that it was created with.
	Messaging commonv1.Messaging `json:"messaging"`

	// Notifications, if set, is where it reports changes.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Keystone validates the tokens of requests. The guests belong to its project.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// DeletionPolicy says what becomes of the keys when this resource is deleted. The default is Retain.
	// +optional
	DeletionPolicy commonv1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// Guests says how guests reach the control plane.
type Guests struct {
	// BrokerHosts are the broker's addresses as guests reach it. The default is spec.messaging.hosts.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	BrokerHosts []commonv1.HostPort `json:"brokerHosts,omitempty"`

	// ManagementNetwork is the ID of a Neutron network with a route there, on which each guest gets a port.
	// +kubebuilder:validation:Pattern=`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`
	// +optional
	ManagementNetwork string `json:"managementNetwork,omitempty"`
}
