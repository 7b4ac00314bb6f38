//go:build e2e

package suites

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/servers"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	"github.com/c5c3/c5c3/lib-common/steps"
)

const (
	// recovery is how long after a hard kill requests may fail.
	recovery      = 30 * time.Second
	powerCut      = "the whole node is stopped and started"
	galeraHistory = "SHOW STATUS LIKE 'wsrep_cluster_state_uuid'"
	powerCutAt    = "/var/lib/lab/power-cut"
	mariaDBs      = "mariadbs.k8s.mariadb.com"
)

type victim struct {
	name string
	pod  func(*testing.T) string
}

func victims() []victim {
	var list []victim
	for _, name := range []string{"keystone api", "placement api", "glance api", "neutron api", "nova api", "nova metadata"} {
		service, part, _ := strings.Cut(name, " ")
		list = append(list, victim{name, func(t *testing.T) string {
			return slices.Min(slices.Collect(maps.Keys(podLives(t, fixture.Namespace, component(service, part)))))
		}})
	}
	return append(list,
		victim{"the Galera primary", galeraPrimary},
		victim{"a RabbitMQ node", func(*testing.T) string { return "cloud-rabbitmq-server-0" }},
		victim{"the northbound leader", func(t *testing.T) string { return ovnLeader(t, "nb", "OVN_Northbound") }},
		victim{"the southbound leader", func(t *testing.T) string { return ovnLeader(t, "sb", "OVN_Southbound") }},
		victim{"a Memcached", func(*testing.T) string { return "cloud-memcached-1" }})
}

func TestChaos(t *testing.T) {
	switch os.Getenv(fixture.StageVariable) {
	case fixture.BeforePowerCut:
		t.Run(powerCut, beforePowerCut)
		return
	case fixture.AfterPowerCut:
		t.Run(powerCut, afterPowerCut)
		return
	}
	waitCloudReady(t)
	user := startTraffic(t, steadyAdmin)
	user.keepReceipts()
	t.Run("every connection goes to the one primary", onlyThePrimaryHasClients)
	t.Run("a budget lets one member go at a time", budgetsHold)
	for _, v := range victims() {
		t.Run("evicting "+v.name, user.undisturbed(func(t *testing.T) { disturb(t, fixture.Namespace, v.pod(t), evict) }))
	}
	for _, v := range victims() {
		t.Run("killing "+v.name, func(t *testing.T) { user.survivesKill(t, v.pod(t)) })
	}
	t.Run("killing each operator", user.undisturbed(func(t *testing.T) {
		for _, namespace := range []string{fixture.OperatorNamespace, fixture.UpstreamNamespace} {
			for pod := range podLives(t, namespace) {
				disturb(t, namespace, pod, kill)
			}
			waitForLeaders(t, namespace)
		}
		waitCloudReady(t)
	}))
	t.Run("every acknowledged write is there", func(t *testing.T) { checkReceipts(t) })
}

func galeraPrimary(t *testing.T) string {
	return get[struct {
		Status struct{ CurrentPrimary string }
	}](t, fixture.Namespace, mariaDBs, mariaDB).Status.CurrentPrimary
}

func ovnLeader(t *testing.T, short, database string) string {
	for ordinal := range 3 {
		pod := fmt.Sprintf("cloud-ovn-%s-%d", short, ordinal)
		if strings.Contains(inPod(t, fixture.Namespace, pod, "ovs-appctl", "--target=/tmp/ovsdb-server.ctl", "cluster/status", database), "Role: leader") {
			return pod
		}
	}
	require.FailNow(t, database+" has no leader")
	return ""
}

func onlyThePrimaryHasClients(t *testing.T) {
	primary := galeraPrimary(t)
	for ordinal := range 3 {
		member := fmt.Sprintf("%s-%d", mariaDB, ordinal)
		// Every member is probed as root, which has no name until its handshake ends.
		clients := sqlIn(t, member, "SELECT DISTINCT user FROM information_schema.processlist WHERE user NOT IN ('root', 'system user', 'unauthenticated user') AND time_ms < 10000")
		if member == primary {
			assert.Subset(t, strings.Fields(clients), []string{"keystone", "placement", "glance", "neutron", "nova"})
		} else {
			assert.Empty(t, clients, member)
		}
	}
}

func budgetsHold(t *testing.T) {
	for _, pod := range get[corev1.PodList](t, fixture.Namespace, "pods", "--field-selector=status.phase=Running").Items {
		if slices.ContainsFunc([]string{"-api-", "mariadb", "rabbitmq", "memcached", "ovn-"}, func(part string) bool { return strings.Contains(pod.Name, part) }) {
			assert.NotEmpty(t, pod.Spec.Affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution, pod.Name)
		}
	}
	allowed := run(t, "kubectl", "get", "poddisruptionbudgets", "--namespace", fixture.Namespace, `--output=jsonpath={range .items[*]}{.metadata.name}={.status.disruptionsAllowed} {end}`)
	for _, name := range []string{"mariadb", "rabbitmq", "memcached", "ovn-nb", "ovn-sb", "keystone-api", "placement-api", "glance-api", "neutron-api", "nova-api"} {
		assert.Contains(t, strings.Fields(allowed), "cloud-"+name+"=1")
	}
}

// evict goes by way of the pod's disruption budget, as a drain does.
func evict(t *testing.T, pod corev1.Pod) {
	eventually(t, changeTimeout, func(ctx context.Context) error {
		request := command.New("kubectl", "create", "--filename=-", "--raw", "/api/v1/namespaces/"+pod.Namespace+"/pods/"+pod.Name+"/eviction")
		request.Stdin = strings.NewReader(fmt.Sprintf(`{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": %q}}`, pod.Name))
		_, err := command.Output(ctx, command.Local{}, request)
		return err
	})
}

func signalPod(t *testing.T, pod corev1.Pod, signal string) {
	for _, container := range pod.Status.ContainerStatuses {
		run(t, "ctr", "tasks", "kill", "--all", "--signal="+signal, strings.TrimPrefix(container.ContainerID, "containerd://"))
	}
}

// kill ends the pod's processes before Kubernetes knows of it, and then has it replaced.
func kill(t *testing.T, pod corev1.Pod) {
	signalPod(t, pod, "SIGKILL")
	run(t, "kubectl", "delete", "pod", pod.Name, "--namespace", pod.Namespace, "--grace-period=1", "--wait=false")
}

// disturb returns when the pod is replaced and the cloud is Ready.
func disturb(t *testing.T, namespace, name string, end func(*testing.T, corev1.Pod)) {
	pod := get[corev1.Pod](t, namespace, "pod", name)
	var labels []string
	for key, value := range pod.Labels {
		if strings.HasPrefix(key, "app.kubernetes.io/") {
			labels = append(labels, key+"="+value)
		}
	}
	selector := "--selector=" + strings.Join(labels, ",")
	old, started := podLives(t, namespace, selector), time.Now()
	for other := range old {
		if other != name {
			old[other] = "" // It only has to be ready.
		}
	}
	end(t, pod)
	waitReplaced(t, namespace, old, selector)
	require.NoError(t, fixture.WaitReady(t.Context(), cluster, io.Discard, fixture.ControlPlanes, fixture.Cloud, cloudTimeout))
	t.Logf("%s was replaced, and the cloud Ready, after %s", name, time.Since(started).Round(time.Second))
}

func (u *traffic) survivesKill(t *testing.T, pod string) {
	var killed time.Time
	disturb(t, fixture.Namespace, pod, func(t *testing.T, pod corev1.Pod) {
		killed = time.Now()
		u.excuse(killed, killed.Add(recovery))
		kill(t, pod)
	})
	time.Sleep(time.Until(killed.Add(recovery + 5*time.Second)))
	outage, failed := u.outageSince(killed)
	t.Logf("%d requests failed, and all APIs answered again after %s", failed, outage.Round(100*time.Millisecond))
	assert.Less(t, outage, recovery)
	assert.Empty(t, u.unexcused(killed))
}

func beforePowerCut(t *testing.T) {
	waitCloudReady(t)
	user := startTraffic(t, steadyAdmin)
	user.keepReceipts()
	time.Sleep(15 * time.Second)
	require.Empty(t, user.unexcused(time.Time{}))
	require.NoError(t, os.WriteFile(powerCutAt, []byte(sql(t, galeraHistory)), 0o600))
	require.NoError(t, os.WriteFile(fixture.PowerSwitch, nil, 0o600))
	time.Sleep(time.Minute)
	t.Fatal("the lab has not stopped the node")
}

func afterPowerCut(t *testing.T) {
	cut, err := os.Stat(powerCutAt)
	require.NoError(t, err)
	// Each status is at first the one from before.
	eventually(t, cloudTimeout, func(ctx context.Context) error {
		time.Sleep(3 * time.Second)
		pods, err := kubectl.Get[corev1.PodList](ctx, cluster, "pods", "--all-namespaces")
		for _, pod := range pods.Items {
			isOld := slices.ContainsFunc(pod.Status.ContainerStatuses, func(container corev1.ContainerStatus) bool {
				return container.State.Running == nil || container.State.Running.StartedAt.Time.Before(cut.ModTime())
			})
			if pod.Spec.RestartPolicy == corev1.RestartPolicyAlways && (isOld || !steps.IsReady(&pod)) {
				return fmt.Errorf("pod %s is not back", pod.Name)
			}
		}
		return err
	})
	waitForLeaders(t, fixture.OperatorNamespace)
	waitCloudReady(t)
	t.Logf("the cloud was Ready %s after the cut", time.Since(cut.ModTime()).Round(time.Second))
	checkReceipts(t)
	history, err := os.ReadFile(powerCutAt)
	require.NoError(t, err)
	assert.Equal(t, string(history), sql(t, galeraHistory), "with a new history, the members would not have compared their data")

	// Nova leaves the guests of a host that has lost its power stopped.
	require.NoError(t, fixture.AddGateway(t.Context(), cluster, t.Output()))
	cloud := connect(t)
	server := demoServer(t, cloud)
	require.NoError(t, servers.Reboot(t.Context(), cloud.Compute, server.ID, servers.RebootOpts{Type: servers.HardReboot}).Err)
	require.NoError(t, cloud.WaitActive(t.Context(), server.ID))
	bootID(t, floatingIP(t, cloud, server.ID))
	bootsAnother(t)
}
