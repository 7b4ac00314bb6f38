package v1alpha1

// AllowedNamespacesAnnotation opens one of Rook's objects to resources in other namespaces. It lists them with commas, or is `*`.
const AllowedNamespacesAnnotation = "c5c3.io/allowed-namespaces"

// BackendRBD is the name by which a spec chooses Ceph.
const BackendRBD = "rbd"

// CephName is the name of a Ceph pool or user.
// +kubebuilder:validation:MaxLength=160
// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-_.A-Za-z0-9]*$`
type CephName string

// BackendName names a back end. Volumes and shares are recorded under it, so another name is another back end.
// +kubebuilder:validation:MaxLength=40
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
// +kubebuilder:validation:XValidation:rule="!(self in ['default', 'database'])",message="this is the name of a section in the service's configuration"
type BackendName string

// CephAccess says how to log in to a Ceph cluster. With both fields, the CephClient gives what the Secret lacks.
// +kubebuilder:validation:XValidation:rule="has(self.cephSecretRef) || has(self.cephClientRef)",message="set cephSecretRef or cephClientRef"
type CephAccess struct {
	// CephSecretRef holds `userID`, the bare key `userKey`, and `monitors`: each `host` or `host:port`, with commas.
	// +optional
	CephSecretRef *SecretRef `json:"cephSecretRef,omitempty"`

	// CephClientRef names a Rook CephClient, whose key and monitors are followed as they change.
	// One in another namespace must list this one in its annotation `c5c3.io/allowed-namespaces`.
	// +optional
	CephClientRef *ObjectRef `json:"cephClientRef,omitempty"`
}

// RBD is an existing Ceph pool for block devices.
type RBD struct {
	// Pool is the pool's name.
	Pool CephName `json:"pool"`

	CephAccess `json:",inline"`
}
