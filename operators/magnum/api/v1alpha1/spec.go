package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// MagnumSpec is the desired state of Magnum.
type MagnumSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Conductor has Heat build the clusters.
	// +optional
	Conductor commonv1.Server `json:"conductor,omitzero"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Notifications, if set, is where it reports changes.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Keystone validates the tokens of requests.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// TrusteeDomain is an administrator of its own `userDomain`, in which Magnum creates a user for each cluster.
	TrusteeDomain commonv1.PasswordLogin `json:"trusteeDomain"`

	// CertificateStore holds the clusters' CAs. It cannot change while there are clusters.
	// +kubebuilder:default=database
	// +kubebuilder:validation:Enum=database;barbican
	// +optional
	CertificateStore string `json:"certificateStore,omitempty"`
}
