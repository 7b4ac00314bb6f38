//go:build e2e

package suites

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/figures"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/timeline"
)

// TestBenchInstall needs a lab that has no cloud yet, as `lab bench` gives it.
func TestBenchInstall(t *testing.T) {
	require.Empty(t, run(t, "kubectl", "get", fixture.ControlPlanes, "--all-namespaces", "--output=name"))
	manifest, err := os.ReadFile(fixture.CloudManifest)
	require.NoError(t, err)
	install := watchInstall(t)
	require.NoError(t, cluster.Apply(t.Context(), manifest))
	run(t, "kubectl", "wait", fixture.ControlPlanes+"/"+fixture.Cloud, "--namespace", fixture.Namespace, "--for=condition=Ready", "--timeout="+cloudTimeout.String())
	seconds := install.stop()
	require.Equal(t, "1", run(t, "kubectl", "get", "nova/cloud-nova", "--namespace", fixture.Namespace, "--output=jsonpath={.status.cells[0].computeNodes}"))

	spans, used := install.spans(seconds), install.cpuSeconds()
	var ofCloud float64
	for _, name := range slices.SortedFunc(maps.Keys(used), func(a, b string) int { return cmp.Compare(used[b], used[a]) }) {
		if strings.HasPrefix(name, fixture.Namespace) {
			ofCloud += used[name]
		}
		if used[name] >= 0.5 {
			t.Logf("%6.1f CPU-s  %s", used[name], name)
		}
	}
	for _, span := range timeline.CriticalPath(spans) {
		t.Logf("%5.1f to %5.1f s  %s", span.Start, span.End, span.Row)
	}
	require.Positive(t, ofCloud, "the CPU time of the cloud's containers")
	floor := ofCloud / float64(runtime.NumCPU())
	title := fmt.Sprintf("A cloud in %.0f s, whose pods used %.0f CPU-seconds on %d cores", seconds, ofCloud, runtime.NumCPU())
	t.Log(title)
	var picture bytes.Buffer
	require.NoError(t, timeline.Draw(&picture, title, spans))
	require.NoError(t, figures.Bin.Record("cloud_seconds", seconds))
	require.NoError(t, figures.Bin.Record("cloud_over_floor", seconds/floor))
	require.NoError(t, os.WriteFile(filepath.Join(string(figures.Bin), "timeline.svg"), picture.Bytes(), 0o644))
}

// TestBenchMemory measures the released keystone-operator beside the cloud's Ready Keystone.
func TestBenchMemory(t *testing.T) {
	const namespace, secrets, batch = "unrelated", 10000, 500
	waitCloudReady(t)
	repository, tag, _ := strings.Cut(os.Getenv(fixture.KeystoneOperatorImageVariable), ":")
	output(t, fixture.InstallChart("keystone-operator", repository, tag))
	measureMemory(t, "idle_mib")

	// Other projects' operators would keep every Secret in memory.
	run(t, "kubectl", "scale", "deployments", "--all", "--namespace", fixture.UpstreamNamespace, "--replicas=0")
	run(t, "kubectl", "create", "namespace", namespace)
	content := strings.Repeat("x", 4096)
	for first := 0; first < secrets; first += batch {
		var list strings.Builder
		for i := first; i < first+batch; i++ {
			fmt.Fprintf(&list, `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "unrelated-%d"}, "stringData": {"value": %q}}`+"\n", i, content)
		}
		require.NoError(t, cluster.Apply(t.Context(), []byte(list.String()), "--namespace", namespace, "--validate=false"))
	}
	measureMemory(t, "secrets_mib")
}

var residentSet = regexp.MustCompile(`VmRSS:\s+(\d+) kB`)

// measureMemory starts the operator three times. Each has made a whole pass, and then idled through its next.
func measureMemory(t *testing.T, key string) {
	const selector = "--selector=app.kubernetes.io/name=keystone-operator"
	for range 3 {
		run(t, "kubectl", "delete", "pods", "--namespace", fixture.OperatorNamespace, selector)
		run(t, "kubectl", "delete", "networkpolicies", "--namespace", fixture.Namespace, "--selector=c5c3.io/owner-kind=Keystone")
		eventually(t, changeTimeout, func(ctx context.Context) error {
			_, err := cluster.Output(ctx, "get", "networkpolicy/cloud-keystone-keystone-pods", "--namespace", fixture.Namespace)
			return err
		})
		time.Sleep(30 * time.Second)
		pods := get[corev1.PodList](t, fixture.OperatorNamespace, "pods", selector).Items
		require.Len(t, pods, 1)
		_, container, _ := strings.Cut(pods[0].Status.ContainerStatuses[0].ContainerID, "://")
		task := regexp.MustCompile(container + `\s+(\d+)`).FindStringSubmatch(run(t, "ctr", "tasks", "list"))
		require.NotNil(t, task, "the process of %s", container)
		status, err := os.ReadFile("/proc/" + task[1] + "/status")
		require.NoError(t, err)
		t.Logf("%s: %s", key, regexp.MustCompile(`Rss\w+:.*`).FindAll(status, -1))
		kibibytes, err := strconv.ParseFloat(string(residentSet.FindSubmatch(status)[1]), 64)
		require.NoError(t, err)
		require.NoError(t, figures.Bin.Record(key, kibibytes/1024))
	}
}
