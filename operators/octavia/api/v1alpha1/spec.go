package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// OctaviaSpec is the desired state of Octavia.
// +kubebuilder:validation:XValidation:rule="has(self.amphora) || !has(self.defaultProvider) || self.defaultProvider != 'amphora'",message="the provider amphora needs the field amphora"
type OctaviaSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests. Each pod also runs the driver agent, which follows OVN.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Housekeeping removes old records. With amphora it runs on those nodes instead.
	// +optional
	Housekeeping commonv1.Pods `json:"housekeeping,omitzero"`

	// Amphora adds the provider whose load balancers are VMs.
	// +optional
	Amphora *Amphora `json:"amphora,omitempty"`

	// DefaultProvider is for load balancers that name none.
	// +kubebuilder:default=ovn
	// +kubebuilder:validation:Enum=ovn;amphora
	// +optional
	DefaultProvider string `json:"defaultProvider,omitempty"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Keystone validates the tokens of requests.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// OVN is Neutron's.
	OVN commonv1.OVN `json:"ovn"`

	// NeutronURL is Neutron's internal address. Without it the OVN provider takes the public one from the catalog.
	// +optional
	NeutronURL commonv1.URL `json:"neutronUrl,omitempty"`

	// DeletionPolicy says whether the amphorae's CAs and keys are deleted with this resource. The default is Retain.
	// +optional
	DeletionPolicy commonv1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// Amphora is the provider whose load balancers are VMs. They boot from the newest image of Octavia's own project with the tag `amphora`.
type Amphora struct {
	// Nodes are hypervisors of this cluster. On each, a privileged pod joins the management network, and runs a worker, a health manager
	// and housekeeping. An amphora reports to the nodes that were listed when it was made.
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=8
	Nodes []commonv1.NodeName `json:"nodes"`

	// CIDR is the management network's. The nodes get a route to it, so it must be unused there.
	// +kubebuilder:default="172.31.0.0/16"
	// +kubebuilder:validation:MaxLength=18
	// +kubebuilder:validation:XValidation:rule="isCIDR(self) && cidr(self).ip().family() == 4",message="must be an IPv4 network"
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="cannot change"
	// +optional
	CIDR string `json:"cidr,omitempty"`

	commonv1.Pods `json:",inline"`
}
