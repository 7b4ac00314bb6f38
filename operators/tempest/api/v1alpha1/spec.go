package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// ConditionTestsPassed reports the last run. It has no bearing on Ready.
const ConditionTestsPassed = "TestsPassed"

// TempestSpec says which tests to run, and when.
type TempestSpec struct {
	// Schedule is a cron expression, in UTC. Without it tests run only on demand.
	// +kubebuilder:validation:MaxLength=255
	// +optional
	Schedule string `json:"schedule,omitempty"`

	// Image replaces the default image, `<operator's registry>/tempest:43`.
	// +optional
	Image commonv1.Image `json:"image,omitzero"`

	// Keystone is an administrator's login. With it each run creates a user of its own.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// DashboardURL is Horizon's address, which the catalog lacks.
	// +optional
	DashboardURL commonv1.URL `json:"dashboardUrl,omitempty"`

	// Tests selects the tests.
	// +optional
	Tests Tests `json:"tests,omitzero"`

	// Config overrides the tempest.conf that each run derives from the cloud: section, then option, then value.
	// +optional
	Config commonv1.Config `json:"config,omitempty"`

	// NetworkPolicy, if set, fences a run's pod.
	// +optional
	NetworkPolicy *commonv1.NetworkPolicy `json:"networkPolicy,omitempty"`

	// DependsOn holds back a new schedule and runs on demand until each of these resources meets its condition.
	// +kubebuilder:validation:MaxItems=32
	// +optional
	DependsOn []commonv1.Dependency `json:"dependsOn,omitempty"`

	commonv1.Pods `json:",inline"`
}

// Service is Tempest's name for an API, or the name of a plug-in.
// +kubebuilder:validation:Enum=identity;image;compute;network;volume;object_storage;dashboard;heat;barbican;designate;octavia;manila;ironic;magnum
type Service string

// Tests selects tests by their IDs, such as `tempest.api.image.v2.test_versions.VersionsTest.test_list_versions[id-…,smoke]`.
type Tests struct {
	// Services limits the run to the tests of these, which must be in the catalog. Unset, it is all that are.
	// +listType=set
	// +optional
	Services []Service `json:"services,omitempty"`

	// IncludeRegex is a Python regular expression that a test's ID must contain. The default selects the API smoke tests.
	// +kubebuilder:validation:MaxLength=16384
	// +optional
	IncludeRegex string `json:"includeRegex,omitempty"`

	// ExcludeRegex leaves out the tests whose IDs contain it. The default is six tests that cannot pass,
	// which docs/tempest.md lists.
	// +kubebuilder:validation:MaxLength=16384
	// +optional
	ExcludeRegex string `json:"excludeRegex,omitempty"`

	// Concurrency is the number of test classes that run at once. The default is 2.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=64
	// +optional
	Concurrency int32 `json:"concurrency,omitempty"`

	// Timeout stops a run, which then has not passed. The default is 6h.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be a duration of a second or more, such as 90m"
	// +optional
	Timeout *metav1.Duration `json:"timeout,omitempty"`
}

// TempestStatus is the observed state of the tests.
type TempestStatus struct {
	commonv1.Status `json:",inline"`

	// Running is the Job of the run that is under way. Its log has a line for each test.
	// +optional
	Running string `json:"running,omitempty"`

	// LastRun is when the last run that has ended began.
	// +optional
	LastRun *metav1.Time `json:"lastRun,omitempty"`

	// LastDuration is how long it took, with its set-up and clean-up.
	// +optional
	LastDuration *metav1.Duration `json:"lastDuration,omitempty"`

	// Results are its results.
	// +optional
	Results *Results `json:"results,omitempty"`
}

// Results sums up one run. A class whose set-up fails, or that skips itself, counts as one test.
type Results struct {
	// Job is the run's Job.
	Job string `json:"job"`

	// PassedTests counts the tests that passed.
	PassedTests int32 `json:"passedTests"`

	// FailedTests counts those that failed.
	FailedTests int32 `json:"failedTests"`

	// SkippedTests counts those that did not apply to this cloud.
	SkippedTests int32 `json:"skippedTests"`

	// TotalTests is the sum of the three.
	TotalTests int32 `json:"totalTests"`

	// FailedTestNames lists the first 100 that failed.
	// +optional
	FailedTestNames []string `json:"failedTestNames,omitempty"`

	// Error says why the run did not start, finish or clean up.
	// +optional
	Error string `json:"error,omitempty"`

	// ReportSecret holds every test's result as JUnit XML in `junit.xml.gz`, and the run's `tempest.conf`.
	// +optional
	ReportSecret string `json:"reportSecret,omitempty"`
}
