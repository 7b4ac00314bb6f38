package v1alpha1

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// CloudKittySpec is the desired state of CloudKitty.
// +kubebuilder:validation:XValidation:rule="has(self.coordination) || !has(self.processor) || (!has(self.processor.autoscaling) && (!has(self.processor.replicas) || self.processor.replicas <= 1))",message="several pods of processor need coordination"
type CloudKittySpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Processor rates each period of each project.
	// +optional
	Processor commonv1.Server `json:"processor,omitzero"`

	// Metrics replace the default ones, in the form of CloudKitty's metrics.yml.
	// +optional
	Metrics map[string]apiextensionsv1.JSON `json:"metrics,omitempty"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Coordination holds the locks of several pods.
	// +optional
	Coordination *commonv1.Coordination `json:"coordination,omitempty"`

	// Prometheus has Ceilometer's metrics.
	Prometheus commonv1.Prometheus `json:"prometheus"`

	// Keystone validates the tokens of requests. It lists the projects with the same login.
	Keystone commonv1.KeystoneAuth `json:"keystone"`
}
