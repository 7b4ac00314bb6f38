//go:build e2e

package suites

import (
	"context"
	"fmt"
	"net"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/servers"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	novav1 "github.com/c5c3/c5c3/operators/nova/api/v1alpha1"
	ovnv1 "github.com/c5c3/c5c3/operators/ovn/api/v1alpha1"
)

// TestPools runs on docs/examples/pools.yaml.
func TestPools(t *testing.T) {
	runInTurn(t, []cloudTest{
		{"a VM runs on a node of the second cluster", vmRunsInThePool},
		{"a drain moves a running VM", drainMovesAVM},
		{"a drain names a VM that cannot move", drainNamesAStuckVM},
		{"updating every agent stops no guest, and gateways are selectable", agentsRollUnderAGuest},
		{"nodes' labels reach pods", nodeLabelsReachPods},
		{"the pool is cut off and restored", poolIsCutOff},
		{"a plain host joins Nova and OVN, runs a VM and leaves", plainHostJoins},
		{"two clouds share the pool, and a second cell takes a VM", cloudsShareThePool},
	})
}

const inPool = "--kubeconfig=" + fixture.PoolKubeconfig

var otherNode = map[string]string{"node2": "node3", "node3": "node2"}

func waitTrue(t *testing.T, namespace string, conditions ...string) {
	t.Helper()
	for _, condition := range conditions {
		require.NoError(t, fixture.WaitTrue(context.Background(), cluster, t.Output(), namespace, fixture.ControlPlanes, fixture.Cloud, condition, cloudTimeout))
	}
}

func agentOn(t *testing.T, node, service, name string) string {
	t.Helper()
	return run(t, "kubectl", inPool, "get", "pods", "--namespace", fixture.AgentsNamespace, component(service, name), "--field-selector=spec.nodeName="+node, "--output=name")
}

// life is what the guest says of itself.
type life struct {
	boot   string
	uptime float64
	at     time.Time
}

var uptimeLine = regexp.MustCompile(`uptime ([0-9.]+)`)

// lifeOf asks from the guest's own node, since the lab's kernel has no tunnels.
func lifeOf(t *testing.T, cloud *demo.Cloud) (now life) {
	t.Helper()
	server := demoServer(t, cloud)
	port := serverPort(t, cloud, server.ID)
	script, err := os.ReadFile("testdata/ask_guest.py")
	require.NoError(t, err)
	ask := command.New("kubectl", inPool, "exec", agentOn(t, server.Host, "neutron", "metadata-agent"), "--namespace", fixture.AgentsNamespace, "--",
		"ip", "netns", "exec", "ovnmeta-"+port.NetworkID, "python3", "-c", string(script), port.FixedIPs[0].IPAddress)
	eventually(t, 2*time.Minute, func(ctx context.Context) error {
		answer, err := command.Output(ctx, command.Local{}, ask)
		if err == nil {
			now.boot, now.at = bootLine.FindString(answer), time.Now()
			now.uptime, err = strconv.ParseFloat(uptimeLine.FindStringSubmatch(answer)[1], 64)
		}
		return err
	})
	require.NotEmpty(t, now.boot)
	return now
}

func (before life) goesOn(t *testing.T, cloud *demo.Cloud) {
	t.Helper()
	now := lifeOf(t, cloud)
	assert.Equal(t, before.boot, now.boot)
	assert.InDelta(t, now.at.Sub(before.at).Seconds(), now.uptime-before.uptime, 15, "the guest's uptime follows the clock")
	t.Logf("its uptime went from %.0f s to %.0f s in %s", before.uptime, now.uptime, now.at.Sub(before.at).Round(time.Second))
}

func vmRunsInThePool(t *testing.T) {
	waitTrue(t, fixture.Namespace, "PoolsReady")
	cloud := connect(t)
	server := demoServer(t, cloud)
	require.Contains(t, otherNode, server.Host)
	assert.Equal(t, fixture.Pool, server.AvailabilityZone)
	assert.Empty(t, run(t, "kubectl", "get", "nodes", server.Host, "--ignore-not-found"), "a node of the first cluster")
	assert.Equal(t, "node2\nnode3", sql(t, "SELECT host FROM nova_api.aggregate_hosts ORDER BY host"))
	lifeOf(t, cloud)
	consoleGreets(t)

	port := serverPort(t, cloud, server.ID)
	script, err := os.ReadFile("testdata/ask_metadata_agent.py")
	require.NoError(t, err)
	assert.Contains(t, run(t, "kubectl", inPool, "exec", agentOn(t, server.Host, "neutron", "metadata-agent"), "--namespace", fixture.AgentsNamespace, "--",
		"python3", "-c", string(script), port.NetworkID, port.FixedIPs[0].IPAddress), server.ID)

	for _, secret := range get[corev1.SecretList](t, fixture.AgentsNamespace, inPool, "secrets").Items {
		for _, database := range []string{"nova", "neutron"} {
			assert.NotContains(t, fmt.Sprintf("%s", secret.Data), secretData(t, fixture.Namespace, "cloud-"+database+"-database")["password"], secret.Name)
		}
	}
}

func cordon(t *testing.T, node string) {
	t.Cleanup(func() {
		run(t, "kubectl", inPool, "uncordon", node)
		eventuallyOutput(t, command.New("openstack", "compute", "service", "list", "--host", node, "--format=value", "--column=Status"), "enabled")
	})
	run(t, "kubectl", inPool, "cordon", node)
}

func drainMovesAVM(t *testing.T) {
	cloud := connect(t)
	source, before := demoServer(t, cloud).Host, lifeOf(t, cloud)
	cordon(t, source)
	said := run(t, "bash", "-c", `"$@" 2>&1`, "-", "kubectl", inPool, "drain", source, "--ignore-daemonsets", "--delete-emptydir-data", "--timeout=5m")
	assert.Contains(t, said, "disruption budget")
	t.Logf("the drain took %s", time.Since(before.at).Round(time.Second))

	server := demoServer(t, cloud)
	assert.Equal(t, otherNode[source], server.Host)
	assert.Equal(t, "ACTIVE", server.Status)
	assert.Equal(t, "disabled", run(t, "openstack", "compute", "service", "list", "--host", source, "--format=value", "--column=Status"))
	before.goesOn(t, cloud)
	consoleGreets(t)
}

func drainNamesAStuckVM(t *testing.T) {
	cloud := connect(t)
	server, before := demoServer(t, cloud), lifeOf(t, cloud)
	cordon(t, otherNode[server.Host])
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "NodesSettled", "Draining")
	cordon(t, server.Host)
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "NodesSettled", "ServerStuck", server.ID, "No valid host")
	_, err := cluster.Output(t.Context(), inPool, "drain", server.Host, "--ignore-daemonsets", "--delete-emptydir-data", "--timeout=10s")
	assert.ErrorContains(t, err, "disruption budget")
	assert.Equal(t, "ACTIVE", demoServer(t, cloud).Status)
	before.goesOn(t, cloud)
}

func agentsRollUnderAGuest(t *testing.T) {
	const agents, change = "--selector=app.kubernetes.io/component!=guard", `tolerations: [{key: updated, operator: Exists}]`
	cloud := connect(t)
	before, old := lifeOf(t, cloud), podLives(t, fixture.AgentsNamespace, inPool, agents)
	patchCloud(t, `services: {nova: {compute: {%[1]s}}, neutron: {metadataAgent: {%[1]s}}}, ovn: {ovs: {%[1]s}, controller: {%[1]s},
		bridgeMappings: [{physicalNetwork: physnet1, bridge: br-ex}], gatewayNodeSelector: {kubernetes.io/hostname: node3}}`, change)
	waitReplaced(t, fixture.AgentsNamespace, old, inPool, agents)
	waitTrue(t, fixture.Namespace, "PoolsReady")
	before.goesOn(t, cloud)

	gateways := command.New("kubectl", "get", "ovnchassis", "--namespace", fixture.Namespace, "--output=jsonpath={range .items[*]}{.metadata.name}={.status.gateway} {end}")
	eventuallyOutput(t, gateways, "node2=false node3=true")
	chassis := get[ovnv1.OVNChassis](t, fixture.Namespace, "ovnchassis", "node3")
	assert.Equal(t, "10.200.0.3", chassis.Spec.Encapsulation.IP)
	assert.NotNil(t, chassis.Status.RegisteredAt)
	patchCloud(t, `ovn: {gatewayNodeSelector: {kubernetes.io/hostname: node2}}`)
	eventuallyOutput(t, gateways, "node2=true node3=false")
}

// records lists all that the cloud knows of its hypervisors.
func records(t *testing.T) string {
	return strings.Join([]string{
		sql(t, "SELECT host, uuid FROM nova.services WHERE deleted = 0 AND topic = 'compute' ORDER BY host"),
		sql(t, "SELECT name, uuid FROM placement.resource_providers ORDER BY name"),
		sql(t, "SELECT host FROM nova_api.host_mappings ORDER BY host"),
		inPod(t, fixture.Namespace, "cloud-ovn-sb-0", "ovn-sbctl", "--db=unix:/tmp/db.sock", "--bare", "--columns=name,_uuid", "list", "Chassis"),
		inPod(t, fixture.Namespace, "cloud-ovn-sb-0", "ovn-sbctl", "--db=unix:/tmp/db.sock", "--bare", "--columns=name", "list", "Chassis_Private"),
		run(t, "kubectl", "get", "ovnchassis", "--namespace", fixture.Namespace, "--output=jsonpath={.items[*].metadata['name','uid']}"),
	}, "\n")
}

func poolIsCutOff(t *testing.T) {
	waitTrue(t, fixture.Namespace, "PoolsReady")
	cloud := connect(t)
	before, known, pods := lifeOf(t, cloud), records(t), podLives(t, fixture.AgentsNamespace, inPool)
	restore := func() { run(t, "ip", "link", "set", fixture.PoolLink, "up") }
	t.Cleanup(restore)

	run(t, "ip", "link", "set", fixture.PoolLink, "down")
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "PoolsReady", "Unreachable", fixture.Pool)
	// Operators that start without the pool have nothing cached to go by.
	replacePods(t, fixture.OperatorNamespace, "--selector=app.kubernetes.io/name in (nova-operator,ovn-operator)")
	patchCloud(t, `services: {nova: {config: {DEFAULT: {block_device_allocate_retries: 61}}}}`)
	waitCloudReady(t)
	eventuallyOutput(t, command.New("openstack", "compute", "service", "list", "--host=node2", "--format=value", "--column=State"), "down")
	assert.Equal(t, known, records(t))

	restore()
	restored := time.Now()
	// The token that the operators have is revoked meanwhile.
	eventuallyOutput(t, command.New("kubectl", inPool, "delete", "serviceaccount", "c5c3", "--namespace=kube-system"), "deleted")
	run(t, "kubectl", inPool, "create", "serviceaccount", "c5c3", "--namespace=kube-system")
	require.NoError(t, fixture.OfferPool(t.Context(), cluster))
	waitTrue(t, fixture.Namespace, "PoolsReady")
	t.Logf("the pool was back, with the change that it had missed, after %s", time.Since(restored).Round(time.Second))

	assert.Equal(t, known, records(t))
	for name, life := range podLives(t, fixture.AgentsNamespace, inPool) {
		assert.Equal(t, !strings.Contains(name, "nova-compute"), pods[name] == life, name)
	}
	before.goesOn(t, cloud)
	bootsAnother(t)
}

const otherCloud = `
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata: {name: cloud}
spec:
  compute: {hypervisorClusters: [pool-a], localNodes: false, access: {type: ClusterIP}}
  services:
    nova:
      cells: [{name: cell1}, {name: cell2, computeRef: {name: pool-a}}]
`

func cloudsShareThePool(t *testing.T) {
	cloud := connect(t)
	mine, before := demoServer(t, cloud), lifeOf(t, cloud)
	spare, namespace := otherNode[mine.Host], scratchNamespace(t, fixture.OtherNamespace)
	apply(t, namespace, otherCloud)
	patchCloud(t, `compute: {maxNodesPerPool: 1}`)
	t.Cleanup(func() { patchCloud(t, `compute: {maxNodesPerPool: 2}`) })
	// The APIs roll once more when the second cell is mapped.
	waitTrue(t, namespace, "Ready", "PoolsReady", "CellsReady", "Ready")
	waitTrue(t, fixture.Namespace, "NodesSettled")
	assert.NotContains(t, records(t), spare)
	assert.Equal(t, `{"openstack":1,"other":1}`, run(t, "kubectl", "get", "hypervisorpool", fixture.Pool, "--output=jsonpath={.status.clouds}"))

	other, err := demo.ConnectIn(t.Context(), cluster, new(net.Dialer).DialContext, namespace)
	require.NoError(t, err)
	_, err = other.Boot(t.Context(), t.Output(), fixture.GuestDisk)
	require.NoError(t, err)
	consoleGreetsIn(t, other)
	theirs := demoServer(t, other)
	assert.Equal(t, spare, theirs.Host)
	assert.Equal(t, []novav1.CellStatus{{Name: "cell1", Status: "Ready"}, {Name: "cell2", Status: "Ready", ComputeNodes: 1}},
		get[novav1.Nova](t, namespace, "nova", "cloud-nova").Status.Cells)
	assert.Contains(t, inPod(t, namespace, "deployment/cloud-nova-conductor", "nova-manage", "--config-file=/etc/c5c3/nova.conf", "cell_v2", "verify_instance", "--uuid", theirs.ID), "in cell: cell2")

	for own, server := range map[*demo.Cloud]servers.Server{cloud: mine, other: theirs} {
		own.Compute.Microversion = "2.53"
		assert.Equal(t, server.Host, onlyHypervisor(t, own).HypervisorHostname)
		all, err := demo.All(t.Context(), servers.List(own.Compute, servers.ListOpts{AllTenants: true}), servers.ExtractServers)
		require.NoError(t, err)
		require.Len(t, all, 1)
		assert.Equal(t, server.ID, all[0].ID)
	}
	before.goesOn(t, cloud)

	require.NoError(t, other.DeleteServer(t.Context(), theirs.ID))
	deleteNamespace(t, namespace, changeTimeout)
	assert.Equal(t, "1", run(t, "kubectl", "get", "hypervisorpool", fixture.Pool, "--output=jsonpath={.status.freeNodes}"))
}
