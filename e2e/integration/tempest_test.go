package integration

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

var (
	tempestKind = catalog.Tempest.GroupVersionKind()
	cronJobKind = testenv.Kind("batch/v1", "CronJob")
)

func (s space) loneTempest(more string, args ...any) handle {
	s.secret("login").apply(`stringData: {id: an-id, secret: a-secret}`)
	return s.object(tempestKind, "cloud").apply(`spec: {keystone: {authUrl: "http://keystone:5000/v3", appCredentialRef: {name: login}}, `+more+`}`, args...)
}

func (h handle) askForRun(value string) handle {
	return h.patch(`metadata: {annotations: {c5c3.io/run: %q}}`, value)
}

// reportRun writes a summary as a run's pod would.
func (s space) reportRun(counts string) {
	summary := fmt.Sprintf(`{"job": "a-job", "started": %q, "seconds": 75, %s}`, time.Now().UTC().Format(time.RFC3339), counts)
	s.secret("cloud-tempest-report").patch(`stringData: {summary.json: %q}`, summary)
}

func TestTempestNamesBadInput(t *testing.T) {
	s := newSpace(t)
	for spec, words := range map[string][]string{
		`schedule: "0 25 * * *"`:                  {"spec.schedule", "0 25 * * *"},
		`schedule: "TZ=UTC"`:                      {"spec.schedule", "time zone"},
		`tests: {includeRegex: "tempest\\.(api"}`: {"spec.tests.includeRegex", "missing closing )"},
		`tests: {excludeRegex: "*slow"}`:          {"spec.tests.excludeRegex", "repetition"},
		`config: {compute: {image_ref: "a\nb"}}`:  {"spec.config", "compute.image_ref"},
	} {
		s.loneTempest("%s", spec).waitStalled("InvalidSpec", words...)
	}
	assert.Empty(t, s.names(cronJobKind))

	s.loneTempest(`schedule: "0 2 * * *", tests: {includeRegex: "^(?!.*slow)(a)\\1"}`).waitReady()
	schedule := s.object(cronJobKind, "cloud-tempest").waitField(".spec.schedule", "0 2 * * *")
	s.loneTempest(``).waitReady()
	schedule.waitGone()
}

func TestRunsOnDemandNeitherOverlapNorRepeat(t *testing.T) {
	s := newSpace(t)
	tempest, schedule := s.loneTempest(`schedule: "0 2 * * *", image: {tag: %s}`, testenv.TagUnpullable).waitReady(), s.object(cronJobKind, "cloud-tempest")
	assert.Empty(t, s.names(steps.JobKind))

	tempest.askForRun("1").waitStalled("ImageUnavailable", "tempest:"+testenv.TagUnpullable)
	tempest.patch(`spec: {image: {tag: %s}}`, testenv.TagSlow).waitReady()
	s.until(func() (bool, string) { return tempest.field(".status.completed.run") != "", "the run has not started" })
	first, pod := s.only(steps.JobKind, "tempest"), s.only(podKind, "tempest").waitField(".status.phase", "Running")
	tempest.waitField(".status.running", first.id)
	schedule.waitField(".spec.suspend", "true")

	tempest.patch(`spec: {image: {tag: quick}}`).askForRun("2").pass()
	assert.Equal(t, []string{first.id}, s.names(steps.JobKind))

	pod.patch(`metadata: {annotations: {%s: ""}}`, testenv.FinishAnnotation)
	first.waitGone()
	schedule.waitField(".spec.suspend", "false")
	s.only(steps.JobKind, "tempest").waitField(".status.succeeded", "1").delete().waitGone()
	tempest.pass()
	assert.Empty(t, s.names(steps.JobKind))
}

func TestOnlyARunThatExecutedTestsAndFailedNoneHasPassed(t *testing.T) {
	s := newSpace(t)
	tempest := s.loneTempest(``).waitReady().waitFor("TestsPassed", "NotRun", "c5c3.io/run")
	assert.Equal(t, metav1.ConditionUnknown, tempest.condition("TestsPassed").Status)

	for _, test := range [][3]string{
		{`"skippedTests": 4`, "NoTests", "no test was executed"},
		{`"passedTests": 3, "failedTests": 1, "failedTestNames": ["a.test"]`, "TestsFailed", "3 passed, 1 failed"},
		{`"passedTests": 3, "error": "it was stopped with a-secret"`, "RunFailed", "it was stopped with ***"},
		{`"passedTests": "many"`, "ReportInvalid", "cloud-tempest-report"},
		{`"passedTests": 3, "skippedTests": 4`, "Done", "3 passed, 0 failed, 4 skipped"},
	} {
		s.reportRun(test[0])
		tempest.waitFor("TestsPassed", test[1], test[2])
		assert.Equal(t, metav1.ConditionTrue, tempest.condition("Ready").Status)
		assert.Empty(t, tempest.field(`.status.conditions[?(@.type=="Stalled")]`))
	}
	assert.Equal(t, "7 1m15s", tempest.field(".status.results.totalTests")+" "+tempest.field(".status.lastDuration"))

	tempest.patch(`spec: {image: {tag: %s}}`, testenv.TagFailing).askForRun("1").waitFor("TestsPassed", "RunFailed", "without a report", "exited with 1")
}

func TestCortexAndTempestNeverMakeACloudUnready(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`services: {%s}, cortex: {}, tempest: {schedule: "0 2 * * *"}`, withGlance).waitReady()
	cloud.waitFor("CortexReady", "DependencyMissing", "cortex needs placement").waitFor("TempestReady", "Done")
	tempest := s.object(tempestKind, "cloud")
	assert.Equal(t, "cloud-keystone cloud-glance", tempest.field(".spec.dependsOn[*].name"))
	assert.Equal(t, s.secret("cloud-tempest-user-password").value("password"), s.secret(tempest.field(".spec.keystone.passwordRef.name")).value("password"))

	s.reportRun(`"failedTests": 1`)
	cloud.waitFor("TestsPassed", "TestsFailed").waitReady()

	// What the others leave behind is still pruned, and Tempest's own is not.
	cloud.patch(`spec: {tempest: {schedule: never}, services: {glance: {enabled: false}}}`).waitFor("TempestReady", "InvalidSpec", "spec.schedule").waitReady()
	s.secret("cloud-glance-database").waitGone()
	assert.NotNil(t, tempest.find())
	assert.NotNil(t, s.secret("cloud-tempest-login").find())
	assert.Empty(t, cloud.field(`.status.conditions[?(@.type=="Stalled")]`))

	cloud.patch(`spec: {tempest: {enabled: false}}`)
	tempest.waitGone()
	s.secret("cloud-tempest-login").waitGone()
}
