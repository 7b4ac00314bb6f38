//go:build e2e

package suites

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// effects counts, by name, how often each workload restarts and each Job runs.
type effects struct{ restarts, jobs map[string]int }

func withoutDigest(name string) string { return name[:strings.LastIndex(name, "-")] }

func minimalCloudWith(spec string) string {
	return fmt.Sprintf(`{apiVersion: c5c3.io/v1alpha1, kind: ControlPlane, metadata: {name: cloud, namespace: openstack},
  spec: {network: {externalNetwork: public, subnet: {cidr: 198.51.100.0/24, gateway: 198.51.100.1}}, %s}}`, spec)
}

func predicted(t *testing.T, manifest string) effects {
	started := time.Now()
	text, err := tryCtl(t, manifest, "plan", "-f", "-")
	require.NoError(t, err, text)
	t.Logf("after %s:\n%s", time.Since(started).Round(100*time.Millisecond), text)

	var plan struct {
		Restarts, Jobs []struct {
			Name  string
			Times int
		}
	}
	text, err = tryCtl(t, manifest, "plan", "-f", "-", "-o", "json")
	require.NoError(t, cmp.Or(err, json.Unmarshal([]byte(text), &plan)))
	want := effects{map[string]int{}, map[string]int{}}
	for _, restart := range plan.Restarts {
		want.restarts[restart.Name] = restart.Times
	}
	for _, job := range plan.Jobs {
		want.jobs[withoutDigest(job.Name)]++
	}
	return want
}

// observed goes by the pods that appear during a change. A pod that only joins others like it is no restart.
func observed(t *testing.T, change func()) effects {
	// A pod of another project's operator has no revision, and so is like no other.
	templateOf := func(pod corev1.Pod) (workload metav1.OwnerReference, revision string) {
		workload = *cmp.Or(metav1.GetControllerOf(&pod), &metav1.OwnerReference{})
		if workload.Kind == "ReplicaSet" {
			workload.Name = withoutDigest(workload.Name)
		}
		return workload, cmp.Or(pod.Annotations[steps.RevisionAnnotation], string(pod.UID))
	}
	seen, jobs := map[string][]string{}, map[string]bool{}
	for _, pod := range get[corev1.PodList](t, fixture.Namespace, "pods", "--all-namespaces").Items {
		workload, revision := templateOf(pod)
		seen[workload.Name], jobs[string(workload.UID)] = append(seen[workload.Name], revision), true
	}

	have := effects{map[string]int{}, map[string]int{}}
	ctx, stop := context.WithCancel(t.Context())
	var watching sync.WaitGroup
	watching.Go(func() {
		err := kubectl.Watch(ctx, cluster, func(pod corev1.Pod) error {
			switch workload, revision := templateOf(pod); {
			case !strings.HasPrefix(pod.Namespace, fixture.Namespace):
			case workload.Kind == "Job" && !jobs[string(workload.UID)]:
				jobs[string(workload.UID)] = true
				have.jobs[withoutDigest(workload.Name)]++
			case workload.Kind != "Job" && seen[workload.Name] != nil && !slices.Contains(seen[workload.Name], revision):
				seen[workload.Name] = append(seen[workload.Name], revision)
				have.restarts[workload.Name]++
			}
			return nil
		}, "pods", "--all-namespaces")
		assert.Error(t, ctx.Err(), "the watch ended early: %v", err)
	})
	defer watching.Wait()
	defer stop()
	change()
	waitCloudReady(t)
	time.Sleep(10 * time.Second) // for whatever would follow Ready
	waitCloudReady(t)
	return have
}

func planPredictsEachChange(t *testing.T) {
	const option = `config: {DEFAULT: {cpu_allocation_ratio: 8.0}}`
	for _, change := range []struct {
		name, services string
		restarts, jobs bool
	}{
		{"nothing", ``, false, false},
		{"replicas", `placement: {replicas: 2}`, false, false},
		{"one option", `nova: {` + option + `}`, true, false},
		{"a service more", `nova: {` + option + `}, cinder: {}`, false, true},
		{"a service less, and the option taken back", ``, true, false},
	} {
		t.Run(change.name, func(t *testing.T) {
			manifest := minimalCloudWith("")
			if change.services != "" {
				manifest = minimalCloudWith("services: {" + change.services + "}")
			}
			generation := controlPlane(t).Generation
			want := predicted(t, manifest)
			require.Equal(t, generation, controlPlane(t).Generation, "the plan wrote")
			assert.Equal(t, want, observed(t, func() { apply(t, fixture.Namespace, "%s", manifest) }))
			assert.True(t, !change.restarts || len(want.restarts) > 0, "restarts")
			assert.Equal(t, change.jobs, len(want.jobs) > 0, "Jobs")
		})
	}
}

func planPredictsAnUpgrade(t *testing.T) {
	patchCloud(t, `services: {keystone: {release: "2025.1"}, glance: {release: "2025.1"}}`)
	waitCloudReady(t)
	want := predicted(t, minimalCloudWith(nextRelease))
	assert.Contains(t, want.jobs, "cloud-nova-migrate")
	assert.Equal(t, want, observed(t, func() {
		assert.Equal(t, "Upgraded, and Ready.\n", ctl(t, "upgrade", "--to=2026.1", "--timeout="+upgradeTimeout.String()))
	}))
}
