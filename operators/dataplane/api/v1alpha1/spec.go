package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// OpenStackDataPlaneSpec lists the hosts, and the resources whose agents run there.
// Each of those has to name this one in its `hypervisors.dataPlaneRef`.
// +kubebuilder:validation:XValidation:rule="has(self.novaRef) || !has(self.hosts) || self.hosts.all(h, h.role == 'gateway')",message="a compute host needs novaRef"
type OpenStackDataPlaneSpec struct {
	// Hosts are configured over SSH. One that is removed here is drained, and then cleared.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=256
	// +optional
	Hosts []Host `json:"hosts,omitempty"`

	// LostHosts names removed hosts that will not answer again. They are forgotten, and keep what they have.
	// +listType=set
	// +kubebuilder:validation:MaxItems=256
	// +optional
	LostHosts []commonv1.ObjectName `json:"lostHosts,omitempty"`

	// SSHKeySecretRef holds a key without a passphrase in `ssh-privatekey`.
	SSHKeySecretRef commonv1.SecretRef `json:"sshKeySecretRef"`

	// OVNRef names the OVNCluster.
	OVNRef commonv1.LocalRef `json:"ovnRef"`

	// NovaRef names the Nova, for compute hosts.
	// +optional
	NovaRef *commonv1.LocalRef `json:"novaRef,omitempty"`

	// NeutronRef names the Neutron whose metadata agent runs on compute hosts.
	// +optional
	NeutronRef *commonv1.LocalRef `json:"neutronRef,omitempty"`

	// AgentRefs name further resources whose agents run on compute hosts.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:XValidation:rule="self.all(a, self.exists_one(b, a.service == b.service))",message="a host can run one agent of each service"
	// +optional
	AgentRefs []AgentRef `json:"agentRefs,omitempty"`

	// MaxUnavailable is how many hosts take a change at once. One where it fails keeps its turn. New hosts need none.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxUnavailable int32 `json:"maxUnavailable,omitempty"`

	// Image replaces the Jobs' default image, `<operator's registry>/ansible:2.19`.
	// +optional
	Image commonv1.Image `json:"image,omitzero"`

	// NetworkPolicy, if set, fences the Jobs' pods.
	// +optional
	NetworkPolicy *commonv1.NetworkPolicy `json:"networkPolicy,omitempty"`

	commonv1.Pods `json:",inline"`
}

// Host is a machine with systemd, Python and an SSH server.
type Host struct {
	commonv1.ExternalHost `json:",inline"`

	// HostKey is its SSH server's public key, as in /etc/ssh/ssh_host_ed25519_key.pub. A server with another gets nothing.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=2048
	HostKey string `json:"hostKey"`

	// SSHAddress is the IP address of that server, if it is not the host's address.
	// +kubebuilder:validation:MaxLength=45
	// +kubebuilder:validation:XValidation:rule="isIP(self)",message="must be an IP address"
	// +optional
	SSHAddress string `json:"sshAddress,omitempty"`

	// SSHPort is its port.
	// +kubebuilder:default=22
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	SSHPort int32 `json:"sshPort,omitempty"`

	// SSHUser is root, or a user who may use sudo without a password.
	// +kubebuilder:default=root
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9_][-a-zA-Z0-9_.@]{0,63}$`
	// +optional
	SSHUser string `json:"sshUser,omitempty"`
}

// OpenStackDataPlaneStatus is how far each host is.
type OpenStackDataPlaneStatus struct {
	commonv1.Status `json:",inline"`

	// ConfiguredHosts counts those that have their current input, as in 2/3.
	// +optional
	ConfiguredHosts string `json:"configuredHosts,omitempty"`

	// Hosts also has those that are leaving.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=1024
	// +optional
	Hosts []HostStatus `json:"hosts,omitempty"`
}

// HostStatus is the outcome of a host's last run. Between runs, Nova and OVN know whether its agents are up.
type HostStatus struct {
	Host `json:",inline"`

	// State is how far it is.
	State commonv1.HostState `json:"state"`

	// Message says what it waits for, or why it failed.
	// +optional
	Message string `json:"message,omitempty"`

	// ConfiguredAt is when a run last succeeded.
	// +optional
	ConfiguredAt *metav1.Time `json:"configuredAt,omitempty"`

	// Input is a digest of all that its last run got.
	// +optional
	Input string `json:"input,omitempty"`

	// Revision counts its inputs.
	// +optional
	Revision int64 `json:"revision,omitempty"`
}

// AgentRef names a resource with an agent.
type AgentRef struct {
	commonv1.LocalRef `json:",inline"`

	// Service is the one that the resource runs.
	// +kubebuilder:validation:Enum=ceilometer;masakari;cyborg
	// +kubebuilder:validation:MaxLength=20
	Service string `json:"service"`
}
