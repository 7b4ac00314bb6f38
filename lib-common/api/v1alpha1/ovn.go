package v1alpha1

// Remotes lists the members of an OVN database, as in `tcp:ovn-nb.ovn-system:6641`, or with `ssl:`. A host name of one or two
// labels is taken for a Service in the cluster.
// +kubebuilder:validation:MaxLength=2048
// +kubebuilder:validation:Pattern=`^(tcp|ssl):([-.A-Za-z0-9]+|\[[0-9A-Fa-f:.]+\]):[0-9]{1,5}(,(tcp|ssl):([-.A-Za-z0-9]+|\[[0-9A-Fa-f:.]+\]):[0-9]{1,5})*$`
type Remotes string

// OVN says where OVN's databases are.
// +kubebuilder:validation:XValidation:rule="has(self.nbConnection) == has(self.sbConnection)",message="set both nbConnection and sbConnection, or neither"
// +kubebuilder:validation:XValidation:rule="has(self.clusterRef) || has(self.nbConnection)",message="set clusterRef, or nbConnection and sbConnection"
type OVN struct {
	// Enabled must not be false: OVN is the only back end.
	// +kubebuilder:validation:XValidation:rule="self",message="OVN is the only supported back end"
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// ClusterRef names an OVNCluster, whose endpoints are used unless the connections are given.
	// +optional
	ClusterRef *ObjectRef `json:"clusterRef,omitempty"`

	// NBConnection is the northbound database.
	// +optional
	NBConnection Remotes `json:"nbConnection,omitempty"`

	// SBConnection is the southbound database.
	// +optional
	SBConnection Remotes `json:"sbConnection,omitempty"`

	// CertSecretRef holds `tls.crt`, `tls.key` and `ca.crt` of a client, for databases with TLS.
	// +optional
	CertSecretRef *SecretRef `json:"certSecretRef,omitempty"`
}
