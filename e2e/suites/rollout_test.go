//go:build e2e

package suites

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack"
	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/servers"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/projects"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	"github.com/c5c3/c5c3/lib-common/probe"
)

// settleTime is how long restarted operators get to do something wrong.
const settleTime = 30 * time.Second

func deletedDeploymentComesBack(t *testing.T) {
	const name = fixture.Cloud + "-placement-api"
	before := get[appsv1.Deployment](t, fixture.Namespace, "deployment", name)

	run(t, "kubectl", "delete", "deployment", name, "--namespace", fixture.Namespace)

	var after appsv1.Deployment
	eventually(t, changeTimeout, func(ctx context.Context) (err error) {
		after, err = kubectl.Get[appsv1.Deployment](ctx, cluster, "deployment", name, "--namespace", fixture.Namespace)
		if err == nil && after.Status.AvailableReplicas < *before.Spec.Replicas {
			return fmt.Errorf("%s has %d available replicas", name, after.Status.AvailableReplicas)
		}
		return err
	})
	assert.NotEqual(t, before.UID, after.UID)
	assert.Equal(t, before.Spec.Template, after.Spec.Template)
}

// rollOut patches the cloud, and waits until it is Ready and the selected pods are replaced.
func rollOut(t *testing.T, selector, format string, args ...any) {
	t.Helper()
	old := podLives(t, fixture.Namespace, selector)
	patchCloud(t, format, args...)
	waitCloudReady(t)
	waitReplaced(t, fixture.Namespace, old, selector)
}

func overrideRollsOut(t *testing.T) {
	const lifetime = 2345 * time.Second
	require.NotEqual(t, lifetime, tokenLifetime(t), "the lifetime before the override")
	setExpiration := func(value string) {
		rollOut(t, component("keystone", "api"), `services: {keystone: {config: {token: %s}}}`, value)
	}

	cloud := connect(t)
	stop := keepCalling(t, func(ctx context.Context) error { return projects.Get(ctx, cloud.Identity, cloud.ProjectID).Err })
	t.Cleanup(func() { setExpiration("null") })
	setExpiration(fmt.Sprintf(`{expiration: %d}`, int(lifetime.Seconds())))
	calls, failures := stop()

	t.Logf("%d requests during the rollout", calls)
	assert.Greater(t, calls, 10)
	assert.Empty(t, failures)
	assert.Equal(t, lifetime, tokenLifetime(t))
}

// keepCalling calls again and again until stop, which returns how that went.
func keepCalling(t *testing.T, call func(context.Context) error) (stop func() (calls int, failures []string)) {
	var calls int
	var failures []string
	var caller sync.WaitGroup
	running, cancel := context.WithCancel(t.Context())
	caller.Go(func() {
		for ; running.Err() == nil; time.Sleep(100 * time.Millisecond) {
			calls++
			if err := call(t.Context()); err != nil {
				failures = append(failures, time.Now().Format(time.TimeOnly)+" "+err.Error())
			}
		}
	})
	return func() (int, []string) {
		cancel()
		caller.Wait()
		return calls, failures
	}
}

func operatorRestartIsQuiet(t *testing.T) {
	snapshot := func() (state []any) {
		for _, namespace := range []string{fixture.Namespace, fixture.AgentsNamespace} {
			state = append(state, podLives(t, namespace), workloadGenerations(t, namespace))
		}
		return state
	}
	before := snapshot()

	for _, namespace := range []string{fixture.UpstreamNamespace, fixture.OperatorNamespace} {
		replacePods(t, namespace, "--selector=app.kubernetes.io/name")
	}
	for _, namespace := range []string{fixture.UpstreamNamespace, fixture.OperatorNamespace} {
		waitForLeaders(t, namespace)
	}
	time.Sleep(settleTime)

	waitCloudReady(t)
	assert.Equal(t, before, snapshot())
}

// waitForLeaders waits until living pods hold the namespace's leases, since an operator does nothing before that.
func waitForLeaders(t *testing.T, namespace string) {
	t.Helper()
	pods := podLives(t, namespace)
	eventually(t, changeTimeout, func(ctx context.Context) error {
		leases, err := kubectl.Get[coordinationv1.LeaseList](ctx, cluster, "leases", "--namespace", namespace)
		if err != nil {
			return err
		}
		for _, lease := range leases.Items {
			var holder string
			if lease.Spec.HolderIdentity != nil {
				holder, _, _ = strings.Cut(*lease.Spec.HolderIdentity, "_")
			}
			if pods[holder] == "" {
				return fmt.Errorf("the lease %s is held by %q, which is no living pod", lease.Name, holder)
			}
		}
		return nil
	})
}

func everyAPIRollsQuietly(t *testing.T) {
	cloud := connect(t)
	server := demoServer(t, cloud)
	placement, err := openstack.NewPlacementV1(cloud.Identity.ProviderClient, gophercloud.EndpointOpts{Region: cloud.Region})
	require.NoError(t, err)
	var stops []func() (int, []string)
	for client, path := range map[*gophercloud.ServiceClient]string{
		placement: "resource_providers", cloud.Image: "images", cloud.Network: "networks", cloud.Compute: "servers/" + server.ID,
	} {
		stops = append(stops, keepCalling(t, func(ctx context.Context) error {
			_, err := client.Get(ctx, client.ServiceURL(path), new(any), nil) //nolint:bodyclose // Get closes what it decodes.
			return err
		}))
	}

	const others = "--selector=app.kubernetes.io/component=api,app.kubernetes.io/name!=keystone"
	change := fmt.Sprintf(`{config: {DEFAULT: {rate_limit_burst: %d}}}`, time.Now().Unix()) // Nothing reads it without an interval.
	rollOut(t, others, `services: {placement: %[1]s, glance: %[1]s, neutron: %[1]s, nova: %[1]s}`, change)

	for _, stop := range stops {
		calls, failures := stop()
		assert.Greater(t, calls, 10)
		assert.Empty(t, failures)
	}
	// OVN's events are shared out among these. One that went to a stopped pod would leave a new VM waiting for its port.
	assert.Equal(t, "1", sql(t, "SELECT COUNT(*) FROM neutron.ovn_hash_ring WHERE updated_at > UTC_TIMESTAMP() - INTERVAL 1 MINUTE"))
	bootsAnother(t)
}

func bootsAnother(t *testing.T) {
	cloud := connect(t)
	server := demoServer(t, cloud)
	second, err := servers.Create(t.Context(), cloud.Compute, servers.CreateOpts{
		Name: "second", ImageRef: server.Image["id"].(string), FlavorRef: server.Flavor["id"].(string), ConfigDrive: new(true),
		Networks: []servers.Network{{UUID: serverPort(t, cloud, server.ID).NetworkID}},
	}, nil).Extract()
	require.NoError(t, err)
	assert.NoError(t, cloud.WaitActive(t.Context(), second.ID))
	assert.NoError(t, cloud.DeleteServer(t.Context(), second.ID))
}

func bootsPastDeadRingNodes(t *testing.T) {
	execute := func(statement string) {
		_, err := probe.Network{}.Query(context.Background(), sqlServer(t, "neutron"), "neutron", statement)
		require.NoError(t, err)
	}
	t.Cleanup(func() { execute("DELETE FROM ovn_hash_ring WHERE hostname = 'gone'") })
	execute("INSERT INTO ovn_hash_ring (node_uuid, group_name, hostname, created_at, updated_at) " +
		"SELECT seq, 'mechanism_driver', 'gone', UTC_TIMESTAMP(), UTC_TIMESTAMP() + INTERVAL 1 HOUR FROM seq_1_to_200")
	time.Sleep(time.Minute) // Neutron caches the ring.
	bootsAnother(t)
	assert.Contains(t, run(t, "kubectl", "logs", "deployment/cloud-neutron-maintenance-worker", "--namespace", fixture.Namespace, "--since=5m"), "OVN reports status up")
}

// A process sends its first event to Nova at once, and then waits. To Nova, one that waits an hour is one that was stopped.
func bootsPastUnsentEvents(t *testing.T) {
	setDefaults := func(value string) {
		rollOut(t, component("neutron", "api"), `services: {neutron: {config: {DEFAULT: %s}}}`, value)
	}
	t.Cleanup(func() { setDefaults("null") })
	setDefaults("{send_events_interval: 3600}")
	bootsAnother(t)
	bootsAnother(t)
	assert.Contains(t, run(t, "kubectl", "logs", "deployment/cloud-neutron-maintenance-worker", "--namespace", fixture.Namespace), "Telling Nova again")
}
