package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// CeilometerSpec is the desired state of Ceilometer.
// +kubebuilder:validation:XValidation:rule="!has(self.expose) && !has(self.policy) && !has(self.cache)",message="Ceilometer has no API, so expose, policy and cache have no effect"
// +kubebuilder:validation:XValidation:rule="!has(self.retentionDays) || !has(self.prometheus) || !has(self.prometheus.secretRef)",message="with prometheus.secretRef the server is your own, so retentionDays has no effect"
type CeilometerSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// Notification turns notifications and polled samples into metrics and events.
	// +optional
	Notification commonv1.Server `json:"notification,omitzero"`

	// Central is the one pod that polls the services' APIs.
	// +optional
	Central commonv1.Pods `json:"central,omitzero"`

	// Compute polls libvirt on each hypervisor.
	// +optional
	Compute commonv1.Agent `json:"compute,omitzero"`

	// Hypervisors says where those run.
	// +optional
	Hypervisors commonv1.Hypervisors `json:"hypervisors,omitzero"`

	// Polling says what those two measure.
	// +kubebuilder:default={}
	// +optional
	Polling Polling `json:"polling,omitzero"`

	// Prometheus keeps the metrics. The Secret of an existing one holds `url`, and optionally `username`, `password` and `ca.crt`.
	// That server has to accept remote writes.
	// +optional
	Prometheus commonv1.Store `json:"prometheus,omitzero"`

	// RetentionDays is how long the operator's own Prometheus keeps them. The default is 35.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=36500
	// +optional
	RetentionDays int32 `json:"retentionDays,omitempty"`

	// Messaging is the broker through which hypervisors send their samples.
	Messaging commonv1.Messaging `json:"messaging"`

	// Notifications is where other services send to the topic notifications_ceilometer. Its topics get the events.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Keystone is the login with which it polls.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// DeletionPolicy says what becomes of the metrics when this resource is deleted. The default is Retain.
	// +optional
	DeletionPolicy commonv1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// Polling says what is measured, and how often.
type Polling struct {
	// IntervalSeconds has to stay below the five minutes after which Prometheus takes a series for ended.
	// +kubebuilder:default=60
	// +kubebuilder:validation:Minimum=5
	// +kubebuilder:validation:Maximum=240
	// +optional
	IntervalSeconds int32 `json:"intervalSeconds,omitempty"`

	// Meters are Ceilometer's names, which may hold `*`.
	// +kubebuilder:default={cpu,memory.usage,power.state,"network.*.bytes","network.*.packets","disk.device.*.bytes","disk.device.*.requests","volume.*",image.size,ip.floating}
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=128
	// +kubebuilder:validation:items:Pattern=`^[-_.*a-z0-9]{1,100}$`
	// +optional
	Meters []string `json:"meters,omitempty"`
}
