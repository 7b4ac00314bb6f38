package v1alpha1

// Store is a server that keeps a service's data. The operator runs it in one pod, unless an existing one is named.
// +kubebuilder:validation:XValidation:rule="!has(self.secretRef) || !(has(self.image) || has(self.volume) || has(self.resources) || has(self.nodeSelector) || has(self.tolerations) || has(self.priorityClassName))",message="with secretRef the server is your own, so no other field has an effect"
type Store struct {
	// SecretRef names an existing server.
	// +optional
	SecretRef *SecretRef `json:"secretRef,omitempty"`

	// Image replaces the server's default image.
	// +optional
	Image Image `json:"image,omitzero"`

	// Volume holds the data. No backup has it.
	// +optional
	Volume Volume `json:"volume,omitzero"`

	Pods `json:",inline"`
}

// Prometheus is an existing server with Ceilometer's metrics.
type Prometheus struct {
	// SecretRef holds `url`, and optionally `username`, `password` and `ca.crt`. A Ceilometer publishes one as `<its name>-prometheus`.
	SecretRef SecretRef `json:"secretRef"`
}
