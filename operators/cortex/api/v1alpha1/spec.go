package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// CortexSpec is the desired state of Cortex.
type CortexSpec struct {
	// Image replaces upstream's. Cortex may read every Secret in the cluster, so any other repository
	// must be among the operator's agentImages.
	// +optional
	Image commonv1.Image `json:"image,omitzero"`

	// Workload applies to the scheduler of each pipeline. One further pod, with the same resources and
	// scheduling, syncs the datasources.
	commonv1.Workload `json:",inline"`

	// Database holds what the datasources have fetched.
	// +optional
	Database Database `json:"database,omitzero"`

	// Keystone needs passwordRef, for a user with the admin role. Cortex cannot use an application credential
	// or pick a region, so appCredentialRef and region are accepted and have no effect.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// Pipelines are the services that Cortex ranks hosts for.
	// +kubebuilder:default={}
	// +optional
	Pipelines Pipelines `json:"pipelines,omitzero"`

	// Datasources are what Cortex copies into its database.
	// +optional
	Datasources Datasources `json:"datasources,omitzero"`

	// NetworkPolicy, if set, fences the pods.
	// +optional
	NetworkPolicy *commonv1.NetworkPolicy `json:"networkPolicy,omitempty"`

	// DependsOn holds back Cortex's rollouts until each of these resources meets its condition.
	// +kubebuilder:validation:MaxItems=32
	// +optional
	DependsOn []commonv1.Dependency `json:"dependsOn,omitempty"`
}

// Database is an existing PostgreSQL database, or one that the operator runs.
type Database struct {
	// SecretRef holds `host`, `username`, `password` and, unless it is 5432, `port`. Without it the operator
	// runs a PostgreSQL that has no volume, since each sync fills it anew.
	// +optional
	SecretRef *commonv1.SecretRef `json:"secretRef,omitempty"`

	// Database is `cortex` unless set.
	// +optional
	Database commonv1.DatabaseName `json:"database,omitempty"`

	// Image replaces `<operator's registry>/postgresql:17`. It has no effect beside secretRef.
	// +optional
	Image *commonv1.Image `json:"image,omitempty"`
}

// Pipelines has an entry for each service that can ask Cortex.
type Pipelines struct {
	// Nova is served by the Service with the resource's name.
	// +kubebuilder:default={}
	// +optional
	Nova NovaPipeline `json:"nova,omitzero"`

	// Cinder is served by the Service `<name>-cinder`.
	// +optional
	Cinder CinderPipeline `json:"cinder,omitzero"`
}

// NovaPipeline ranks hypervisors. Without filters and weighers it follows Nova's own weights.
type NovaPipeline struct {
	// Enabled is true unless set.
	// +kubebuilder:default=true
	// +optional
	Enabled bool `json:"enabled"`

	// Filters run in this order. One that has no equivalent in Cortex is named in the condition FieldsIgnored.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=32
	// +optional
	Filters []Filter `json:"filters,omitempty"`

	// Weighers add to Nova's own weights. One that has no equivalent in Cortex is named in the condition FieldsIgnored.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=32
	// +optional
	Weighers []Weigher `json:"weighers,omitempty"`
}

// CinderPipeline ranks storage pools. Cortex has no plugins for it, so it follows Cinder's own weights.
type CinderPipeline struct {
	// Enabled is false unless set.
	// +optional
	Enabled bool `json:"enabled,omitempty"`
}

// PluginName is the name of a filter or weigher.
// +kubebuilder:validation:Pattern=`^[A-Za-z][A-Za-z0-9_]{0,99}$`
type PluginName string

// Filter is a step that drops hosts.
type Filter struct {
	// Name is Nova's, as in AvailabilityZoneFilter, or Cortex's, as in filter_correct_az.
	Name PluginName `json:"name"`
}

// Weigher is a step that scores hosts.
type Weigher struct {
	// Name is Nova's, as in RAMWeigher, or Cortex's, as in kvm_binpack.
	Name PluginName `json:"name"`

	// Weight multiplies the score, and is 1 unless set. A negative one turns the preference around.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=number
	// +kubebuilder:validation:Minimum=-1000000
	// +kubebuilder:validation:Maximum=1000000
	// +optional
	Weight *float64 `json:"weight,omitempty"`
}

// Datasources has an entry for each system that Cortex can read.
type Datasources struct {
	// Nova is the inventory of Nova and Placement.
	// +optional
	Nova NovaDatasource `json:"nova,omitzero"`

	// Prometheus is the CPU steal time of guests.
	// +optional
	Prometheus PrometheusDatasource `json:"prometheus,omitzero"`
}

// NovaDatasource reads Nova and Placement.
type NovaDatasource struct {
	// Enabled is false unless set.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// Endpoint has no effect, since Cortex takes the internal endpoint from Keystone's catalog.
	// +optional
	Endpoint commonv1.URL `json:"endpoint,omitempty"`
}

// PrometheusDatasource reads a Prometheus.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || !self.enabled || has(self.endpoint)",message="a Prometheus datasource that is enabled needs an endpoint"
type PrometheusDatasource struct {
	// Enabled is false unless set.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// Endpoint is Prometheus's address.
	// +optional
	Endpoint commonv1.URL `json:"endpoint,omitempty"`
}

// CortexStatus is the observed state of Cortex.
type CortexStatus struct {
	commonv1.Status `json:",inline"`

	// Endpoint is the address of Nova's scheduler inside the cluster, or of Cinder's if that is the only one.
	// +optional
	Endpoint string `json:"endpoint,omitempty"`

	// ActivePipelines lists the services whose pipeline Cortex has loaded.
	// +optional
	ActivePipelines []string `json:"activePipelines,omitempty"`
}
