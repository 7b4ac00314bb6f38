package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// VitrageSpec is the desired state of Vitrage.
type VitrageSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Graph is the one pod that holds the topology, and evaluates templates on it.
	// +optional
	Graph commonv1.Pods `json:"graph,omitzero"`

	// Notifier tells other systems of deduced alarms.
	// +optional
	Notifier commonv1.Workload `json:"notifier,omitzero"`

	// Persistor is the one pod that writes the alarms' history.
	// +optional
	Persistor commonv1.Pods `json:"persistor,omitzero"`

	// MachineLearning is the one pod that correlates alarms.
	// +optional
	MachineLearning commonv1.Pods `json:"machineLearning,omitzero"`

	// Datasources join those of Nova and Neutron.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=32
	// +optional
	Datasources []Datasource `json:"datasources,omitempty"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Notifications is where other services send to the topic notifications_vitrage, Nova its versioned ones. Without them, changes show ten minutes late.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Coordination lets `openstack rca service list` find the pods.
	// +optional
	Coordination *commonv1.Coordination `json:"coordination,omitempty"`

	// Keystone validates the tokens of requests. Vitrage calls other services with the same login.
	Keystone commonv1.KeystoneAuth `json:"keystone"`
}

// Datasource is a source of resources or alarms.
type Datasource struct {
	// Name is Vitrage's, such as cinder.volume.
	// +kubebuilder:validation:Pattern=`^[a-z][_.a-z0-9]{0,62}$`
	Name string `json:"name"`
}
