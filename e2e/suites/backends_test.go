//go:build e2e

package suites

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gophercloud/gophercloud/v2/openstack/blockstorage/v3/volumes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	cinderv1 "github.com/c5c3/c5c3/operators/cinder/api/v1alpha1"
)

const cinders = "cinders.cinder.openstack.c5c3.io"

// patchCloud merges YAML into the ControlPlane's spec.
func patchCloud(t *testing.T, format string, args ...any) {
	t.Helper()
	patch, err := yaml.YAMLToJSON(fmt.Appendf(nil, "spec: {"+format+"}", args...))
	require.NoError(t, err)
	run(t, "kubectl", "patch", fixture.ControlPlanes, fixture.Cloud, "--namespace", fixture.Namespace, "--type=merge", "--patch", string(patch))
}

// waitForCondition waits until a condition of the current generation has this reason, and all these words in its message.
func waitForCondition(t *testing.T, resource, name, kind, reason string, words ...string) {
	t.Helper()
	waitForConditionIn(t, fixture.Namespace, resource, name, kind, reason, words...)
}

func waitForConditionIn(t *testing.T, namespace, resource, name, kind, reason string, words ...string) {
	t.Helper()
	eventually(t, changeTimeout, func(ctx context.Context) error {
		current, err := kubectl.Get[fixture.Resource](ctx, cluster, resource, name, "--namespace", namespace)
		have := current.Condition(kind)
		if err == nil && (have.Reason != reason || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(have.Message, word) })) {
			return fmt.Errorf("%s of %s is %s (%s), want %s with %q", kind, name, have.Reason, have.Message, reason, words)
		} else if err == nil {
			t.Logf("%s of %s: %s", kind, name, have.Message)
		}
		return err
	})
}

func backendStatus(t *testing.T, name string) cinderv1.BackendStatus {
	t.Helper()
	backends := get[cinderv1.Cinder](t, fixture.Namespace, cinders, "cloud-cinder").Status.Backends
	i := slices.IndexFunc(backends, func(backend cinderv1.BackendStatus) bool { return string(backend.Name) == name })
	require.GreaterOrEqual(t, i, 0, "%s in %+v", name, backends)
	require.Equal(t, cinderv1.BackendReady, backends[i].Status)
	return backends[i]
}

func backendReportsCapacity(t *testing.T) {
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "CephConnected", "Done")
	var usage struct {
		Pools []struct {
			Stats struct {
				Free float64 `json:"max_avail"`
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(inCeph(t, "ceph", "df", "--format=json")), &usage))
	eventually(t, changeTimeout, func(context.Context) error {
		if *backendStatus(t, "ceph").AvailableCapacityGb == 0 {
			return fmt.Errorf("no capacity is reported, and Ceph has %+v", usage)
		}
		return nil
	})
	assert.InDelta(t, usage.Pools[0].Stats.Free/(1<<30), *backendStatus(t, "ceph").AvailableCapacityGb, 2)
	assert.Equal(t, "ceph", run(t, "openstack", "volume", "type", "list", "--default", "--format=value", "--column=Name"))
}

// secondBackend is another pool and user of the lab's one Ceph.
func secondBackend(t *testing.T) {
	const pool, secret = "second", "second-ceph"
	inCeph(t, "ceph", "osd", "pool", "create", pool)
	inCeph(t, "rbd", "pool", "init", pool)
	key := inCeph(t, "ceph", "auth", "get-or-create-key", "client.second", "mon", "profile rbd", "osd", "profile rbd pool="+pool)
	set := func(key, monitor, pool string) {
		require.NoError(t, cluster.Apply(t.Context(), fmt.Appendf(nil,
			`{apiVersion: v1, kind: Secret, metadata: {name: %s, namespace: %s}, stringData: {userID: second, userKey: %q}}`, secret, fixture.Namespace, key)))
		patchCloud(t, `storage: {clusters: [{name: second, monitors: [%q], secretRef: {name: %s}, pools: {volumes: %s}}]}`, monitor, secret, pool)
	}
	remove := func() {
		patchCloud(t, `storage: {clusters: null}`)
		waitCloudReady(t)
	}
	t.Cleanup(remove)
	const monitor, silent = "mon.ceph.svc.cluster.local:3300", "mon.ceph.svc.cluster.local:3399"
	first := podLives(t, fixture.Namespace, component("cinder", "volume-ceph"))

	set(inCeph(t, "ceph-authtool", "--gen-print-key"), monitor, pool)
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "CephConnected", "CephRefused", "backends[second]", "client.second", "key")
	set(key, silent, pool)
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "CephConnected", "CephUnreachable", silent)
	set(key, monitor, "typo")
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "Stalled", "PoolMissing", "no pool typo")
	set(key, monitor, poolPrefix+"volumes")
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "Stalled", "CephRefused", "may not use the pool")
	set(key, monitor, pool)
	waitCloudReady(t)

	u := newTenant(t)
	server, volume := demoServer(t, u.Cloud).ID, u.volume(volumes.CreateOpts{VolumeType: "second"})
	u.exchange(server, volume, "kept")

	remove()
	assert.Contains(t, inCeph(t, "rbd", "ls", pool), volume)
	set(key, monitor, pool)
	waitCloudReady(t)
	assert.Equal(t, "kept", u.exchange(server, volume, ""))
	assert.Equal(t, first, podLives(t, fixture.Namespace, component("cinder", "volume-ceph")), "the first back end's pod")
}

func locksAreInValkey(t *testing.T) {
	const password = `a$b${c}$$p@:/#%41,+?`
	manifests, err := os.ReadFile(filepath.Join("testdata", "valkey.yaml"))
	require.NoError(t, err)
	require.NoError(t, cluster.Apply(t.Context(), []byte(strings.ReplaceAll(string(manifests), "PASSWORD", password))))
	t.Cleanup(func() {
		patchCloud(t, `infrastructure: {valkey: null}`)
		waitCloudReady(t)
		run(t, "kubectl", "delete", "--filename", filepath.Join("testdata", "valkey.yaml"), "--wait=false")
	})
	run(t, "kubectl", "rollout", "status", "deployment/valkey", "--namespace", "valkey")
	valkey := func(args ...string) string {
		return inPod(t, "valkey", "deployment/valkey", append([]string{"valkey-cli", "--no-auth-warning", "--pass", password}, args...)...)
	}

	for _, secret := range []string{"valkey-direct", "valkey-sentinel"} {
		t.Run(secret, func(t *testing.T) {
			patchCloud(t, `infrastructure: {valkey: {secretRef: {name: %s}}}`, secret)
			waitCloudReady(t)
			u := newTenant(t)
			source := u.volume(volumes.CreateOpts{})
			valkey("config", "resetstat")
			assert.NotContains(t, valkey("info", "commandstats"), "cmdstat_evalsha")
			u.volume(volumes.CreateOpts{SourceVolID: source})
			assert.Contains(t, valkey("info", "commandstats"), "cmdstat_evalsha", "a clone locks its source, and a script releases the lock")
		})
	}
}

// lvmReportsItsGroup stops short of a volume, which needs device-mapper in the kernel.
func lvmReportsItsGroup(t *testing.T) {
	const agent = "daemonset/cloud-cinder-volume-local"
	patchCloud(t, `services: {cinder: {backends: [{name: local, lvm: {node: node1}}]}}`)
	t.Cleanup(func() {
		patchCloud(t, `services: {cinder: {backends: null}}`)
		waitCloudReady(t)
	})
	waitForCondition(t, cinders, "cloud-cinder", "BackendsReady", "RollingOut", "no report from the back end local")
	// The group comes only once Cinder by itself would have given up.
	eventually(t, changeTimeout, func(ctx context.Context) error {
		log, err := cluster.Output(ctx, "logs", agent, "--container=volume", "--namespace", fixture.AgentsNamespace)
		if tries := strings.Count(log, "Failed to initialize driver"); err == nil && tries <= 3 {
			return fmt.Errorf("the driver has failed %d times", tries)
		}
		return err
	})

	disk := filepath.Join(t.TempDir(), "disk")
	run(t, "truncate", "--size=3G", disk)
	device := run(t, "losetup", "--find", "--show", disk)
	t.Cleanup(func() { run(t, "losetup", "--detach", device) })
	inPod(t, fixture.AgentsNamespace, agent, "vgcreate", "cinder-volumes", device)
	waitCloudReady(t)
	assert.InDelta(t, 3, *backendStatus(t, "local").TotalCapacityGb, 1)
}
