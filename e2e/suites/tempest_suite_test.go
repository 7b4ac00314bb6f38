//go:build e2e

package suites

import (
	"compress/gzip"
	"context"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	tempestv1 "github.com/c5c3/c5c3/operators/tempest/api/v1alpha1"
)

const (
	tempests = "tempests.tempest.openstack.c5c3.io"
	// quickTest needs no server.
	quickTest = `identity.v3.test_api_discovery.*test_list_api_versions`
)

func TestTempest(t *testing.T) {
	t.Run("every API smoke test passes, and leaves nothing", smokeTestsPass)
	t.Run("a run without tests has not passed", emptyRunFails)
	t.Run("a scheduled run names its failures, and the cloud stays Ready", scheduledRunFails)
	t.Run("a run that is stopped says so, and cleans up", stoppedRunCleansUp)
}

// setTempest replaces the ControlPlane's spec.tempest.
func setTempest(t *testing.T, format string, args ...any) {
	t.Helper()
	run(t, "kubectl", "patch", fixture.ControlPlanes, fixture.Cloud, "--namespace", fixture.Namespace, "--type=json",
		"--patch", `[{"op": "add", "path": "/spec/tempest", "value": `+fmt.Sprintf(format, args...)+`}]`)
	waitCloudReady(t)
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "TempestReady", "Done")
}

// awaitRun returns the results of the first run that starts after start has been called.
func awaitRun(t *testing.T, timeout time.Duration, start func()) (results tempestv1.Results) {
	t.Helper()
	since := time.Now().Truncate(time.Second)
	start()
	eventually(t, timeout, func(ctx context.Context) error {
		tempest, err := kubectl.Get[tempestv1.Tempest](ctx, cluster, tempests, fixture.Cloud, "--namespace", fixture.Namespace)
		status := tempest.Status
		if err == nil && (status.LastRun == nil || status.LastRun.Time.Before(since)) {
			return fmt.Errorf("no new run has ended: %+v", status)
		} else if err == nil {
			results = *status.Results
			t.Logf("in %s: %+v", status.LastDuration.Duration, results)
		}
		return err
	})
	return results
}

func runOnDemand(t *testing.T, timeout time.Duration) tempestv1.Results {
	t.Helper()
	return awaitRun(t, timeout, func() {
		run(t, "kubectl", "annotate", "--overwrite", tempests, fixture.Cloud, "--namespace", fixture.Namespace,
			"c5c3.io/run="+strconv.FormatInt(time.Now().UnixNano(), 10))
	})
}

type testCase struct {
	Class   string  `xml:"classname,attr"`
	Name    string  `xml:"name,attr"`
	Failure *string `xml:"failure"`
	Skipped *struct {
		Reason string `xml:"message,attr"`
	} `xml:"skipped"`
}

func fetchReport(t *testing.T, results tempestv1.Results) []testCase {
	t.Helper()
	reader, err := gzip.NewReader(strings.NewReader(secretData(t, fixture.Namespace, results.ReportSecret)["junit.xml.gz"]))
	require.NoError(t, err)
	var report struct {
		Cases []testCase `xml:"testcase"`
	}
	require.NoError(t, xml.NewDecoder(reader).Decode(&report))
	assert.Len(t, report.Cases, int(results.TotalTests))
	return report.Cases
}

// cloudContents names what a run creates for itself, and what its tests create most.
func cloudContents(t *testing.T) string {
	t.Helper()
	return sql(t, `SELECT 'project', name FROM keystone.project UNION ALL SELECT 'user', name FROM keystone.local_user
		UNION ALL SELECT 'flavor', name FROM nova_api.flavors UNION ALL SELECT 'server', uuid FROM nova.instances WHERE deleted = 0
		UNION ALL SELECT 'image', id FROM glance.images WHERE deleted = 0 UNION ALL SELECT 'volume', id FROM cinder.volumes WHERE deleted = 0
		UNION ALL SELECT 'network', id FROM neutron.networks UNION ALL SELECT 'router', id FROM neutron.routers ORDER BY 1, 2`)
}

func smokeTestsPass(t *testing.T) {
	setTempest(t, `{"tests": {"concurrency": 3}}`)
	before := cloudContents(t)
	results := runOnDemand(t, time.Hour)
	cases := fetchReport(t, results)
	for _, c := range cases {
		if c.Failure != nil {
			t.Errorf("%s.%s: %s", c.Class, c.Name, *c.Failure)
		} else if c.Skipped != nil {
			t.Logf("skipped %s.%s: %s", c.Class, c.Name, c.Skipped.Reason)
		}
	}
	for _, service := range []string{"identity", "image", "compute", "network", "volume"} {
		assert.True(t, slices.ContainsFunc(cases, func(c testCase) bool {
			return strings.HasPrefix(c.Class, "tempest.api."+service+".") && c.Failure == nil && c.Skipped == nil
		}), "a test of %s passed", service)
	}
	require.Empty(t, results.Error)
	require.Empty(t, results.FailedTestNames)
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "TestsPassed", "Done", fmt.Sprint(results.PassedTests, " passed"))
	assert.Equal(t, before, cloudContents(t))
}

func emptyRunFails(t *testing.T) {
	setTempest(t, `{"tests": {"includeRegex": "no such test"}}`)
	assert.Zero(t, runOnDemand(t, changeTimeout).TotalTests)
	waitForCondition(t, tempests, fixture.Cloud, "TestsPassed", "NoTests")

	setTempest(t, `{"tests": {"excludeRegex": "(?<=a+)b"}}`)
	runOnDemand(t, changeTimeout)
	waitForCondition(t, tempests, fixture.Cloud, "TestsPassed", "RunFailed", "spec.tests.excludeRegex", "look-behind")
}

func scheduledRunFails(t *testing.T) {
	t.Cleanup(func() {
		setTempest(t, `{}`)
		eventually(t, changeTimeout, func(context.Context) error {
			if job := get[tempestv1.Tempest](t, fixture.Namespace, tempests, fixture.Cloud).Status.Running; job != "" {
				return fmt.Errorf("the run %s goes on", job)
			}
			return nil
		})
	})
	results := awaitRun(t, changeTimeout, func() {
		setTempest(t, `{"schedule": "* * * * *", "config": {"compute": {"flavor_ref": "absent"}}, "tests": {"includeRegex": "%s|FlavorsV2TestJSON.test_get_flavor"}}`, quickTest)
	})
	assert.EqualValues(t, 1, results.PassedTests)
	assert.Equal(t, []string{"tempest.api.compute.flavors.test_flavors.FlavorsV2TestJSON.test_get_flavor"}, results.FailedTestNames)
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "TestsPassed", "TestsFailed", "1 passed, 1 failed")
	cloudIsReady(t)
}

func stoppedRunCleansUp(t *testing.T) {
	setTempest(t, `{"tests": {"timeout": "50s", "services": ["compute"]}}`)
	before := cloudContents(t)
	assert.Contains(t, runOnDemand(t, 3*changeTimeout).Error, "spec.tests.timeout")
	waitForCondition(t, tempests, fixture.Cloud, "TestsPassed", "RunFailed")
	assert.Equal(t, before, cloudContents(t))
}
