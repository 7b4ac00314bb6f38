package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Conditions that every resource has, beside those of its own steps.
const (
	// ConditionReady is true when the observed generation is rolled out and serving.
	ConditionReady = "Ready"
	// ConditionStalled is present while a person has to act.
	ConditionStalled = "Stalled"
	// ConditionPaused is present while a resource is paused or held.
	ConditionPaused = "Paused"
	// ConditionFieldsIgnored is present while the spec sets fields that have no effect.
	ConditionFieldsIgnored = "FieldsIgnored"
	// ConditionOptionsUnknown is present while spec.config has an option that our image lacks, or a value of the wrong type.
	ConditionOptionsUnknown = "OptionsUnknown"
)

// CompletedDatabase is the entry of Completed that changes when a service has its schema in another database.
const CompletedDatabase = "database"

// Status is what every c5c3 resource reports.
type Status struct {
	// ObservedGeneration is the generation that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions say how far each part is, and why.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Completed records work that is done once, such as a migration, with a digest of its input.
	// +optional
	Completed map[string]string `json:"completed,omitempty"`

	// SecretsInUse has a digest of each Secret that was read when the resource was last Ready. No pod has an older one.
	// +optional
	SecretsInUse map[string]string `json:"secretsInUse,omitempty"`
}

// Complete records that the named work is done for the input with this digest.
func (s *Status) Complete(work, digest string) {
	if s.Completed == nil {
		s.Completed = map[string]string{}
	}
	s.Completed[work] = digest
}

// ServiceStatus is what every OpenStack service reports, and all that the orchestrator reads.
type ServiceStatus struct {
	Status `json:",inline"`

	// Endpoint is the API's address inside the cluster.
	// +optional
	Endpoint string `json:"endpoint,omitempty"`

	// PublicEndpoint is its address outside, if it has one.
	// +optional
	PublicEndpoint string `json:"publicEndpoint,omitempty"`

	// Release is the OpenStack release that was last rolled out in full.
	// +optional
	Release Release `json:"release,omitempty"`

	// Upgrade is present while the release changes.
	// +optional
	Upgrade *UpgradeStatus `json:"upgrade,omitempty"`

	// DatabaseConnections is the most connections that the service can open, during a rollout too.
	// +optional
	DatabaseConnections int32 `json:"databaseConnections,omitempty"`
}
