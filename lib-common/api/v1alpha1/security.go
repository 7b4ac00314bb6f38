package v1alpha1

import networkingv1 "k8s.io/api/networking/v1"

// TLS makes a resource's listeners refuse plain text.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || !self.enabled || has(self.certSecretRef)",message="TLS that is enabled needs a certSecretRef"
type TLS struct {
	// Enabled is true if certSecretRef is set.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// CertSecretRef holds `tls.crt`, `tls.key` and `ca.crt`, as cert-manager writes them. A renewal is picked up.
	// +optional
	CertSecretRef *SecretRef `json:"certSecretRef,omitempty"`
}

// On reports whether the listeners use TLS.
func (t TLS) On() bool { return t.CertSecretRef != nil && (t.Enabled == nil || *t.Enabled) }

// CIDR is a range of addresses, such as 192.0.2.0/24.
// +kubebuilder:validation:MaxLength=49
// +kubebuilder:validation:XValidation:rule="isCIDR(self) && cidr(self) == cidr(self).masked()",message="must be a network, such as 192.0.2.0/24"
type CIDR string

// NetworkPolicy lets into each pod only the peers that it needs. APIs take any client.
type NetworkPolicy struct {
	// Enabled is true unless set.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// HypervisorCIDRs are the addresses from which hypervisors reach pods. Agents are on their node's network,
	// where no label selects them, so without this the ports that they need take any peer.
	// +kubebuilder:validation:MaxItems=64
	// +optional
	HypervisorCIDRs []CIDR `json:"hypervisorCIDRs,omitempty"`

	// ExtraPeers may reach every port, for monitoring or backups.
	// +kubebuilder:validation:MaxItems=32
	// +optional
	ExtraPeers []networkingv1.NetworkPolicyPeer `json:"extraPeers,omitempty"`
}

// On reports whether the policy is there and not disabled.
func (n *NetworkPolicy) On() bool { return n != nil && (n.Enabled == nil || *n.Enabled) }
