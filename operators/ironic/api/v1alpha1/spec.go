package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// IronicSpec is the desired state of Ironic.
type IronicSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests, and the callbacks of servers that are being inspected or deployed.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Conductor is the one pod that drives the servers.
	// +optional
	Conductor commonv1.Pods `json:"conductor,omitzero"`

	// HardwareTypes are the drivers that a node may name.
	// +listType=set
	// +kubebuilder:default={ipmi,redfish}
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:Pattern=`^[-a-z0-9]{1,64}$`
	// +optional
	HardwareTypes []string `json:"hardwareTypes,omitempty"`

	// Provisioning is the network from which servers boot. Without it they can be enrolled and switched, but not deployed.
	// +optional
	Provisioning *Provisioning `json:"provisioning,omitempty"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Notifications, if set, is where it reports changes.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Keystone validates the tokens of requests.
	Keystone commonv1.KeystoneAuth `json:"keystone"`
}

// Provisioning runs the conductor, privileged, on a node of that network, with servers for DHCP, TFTP and HTTP.
// +kubebuilder:validation:XValidation:rule="has(self.dhcp) != has(self.neutronNetwork)",message="set exactly one of dhcp and neutronNetwork"
type Provisioning struct {
	// Node is a node of this cluster that is labelled as a hypervisor.
	Node commonv1.NodeName `json:"node"`

	// Interface is its interface on that network.
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-_.A-Za-z0-9]{0,14}$`
	Interface string `json:"interface"`

	// Address is one that this interface has already. Servers load their boot files from there, with TFTP and on HTTP port 8089.
	Address commonv1.IPv4 `json:"address"`

	// DHCP gives every machine on that network an address, and has it boot from here.
	// +optional
	DHCP *DHCP `json:"dhcp,omitempty"`

	// NeutronNetwork is the name or ID of a flat network, whose own DHCP is used instead.
	// +kubebuilder:validation:MaxLength=255
	// +optional
	NeutronNetwork string `json:"neutronNetwork,omitempty"`
}

// DHCP is a range within the subnet of the interface.
type DHCP struct {
	// Start is its first address.
	Start commonv1.IPv4 `json:"start"`

	// End is its last.
	End commonv1.IPv4 `json:"end"`

	// Gateway must lead to the public address of Ironic's API, unless that is on the same network.
	// +optional
	Gateway commonv1.IPv4 `json:"gateway,omitempty"`

	// Nameserver must resolve that address.
	// +optional
	Nameserver commonv1.IPv4 `json:"nameserver,omitempty"`
}
