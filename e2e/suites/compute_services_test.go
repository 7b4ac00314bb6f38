//go:build e2e

package suites

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

const bootTiny = "server create --wait --image tiny --network demo --use-config-drive "

func deviceReachesPlacement(t *testing.T) {
	waitTrue(t, fixture.Namespace, "PoolsReady")
	for node := range otherNode {
		awaitColumn(t, "name", node+"_FakeDevice", "resource provider list --resource FPGA=1 --required CUSTOM_FAKE_DEVICE")
		assert.Contains(t, column(t, "hostname", "accelerator device list"), node)
	}

	profile := createAcceleratedFlavor(t, "fake")
	t.Cleanup(func() {
		osc(t, "flavor delete fake")
		osc(t, "accelerator device profile delete %s", profile)
	})
	assertVMGetsADevice(t, "fake")
}

// createAcceleratedFlavor also makes a device profile of that name.
func createAcceleratedFlavor(t *testing.T, name string) (profileID string) {
	profileID = column(t, "uuid", `accelerator device profile create %s [{"resources:FPGA":"1","trait:CUSTOM_FAKE_DEVICE":"required"}]`, name)
	osc(t, "flavor create --ram 128 --disk 1 --property accel:device_profile=%[1]s %[1]s", name)
	return profileID
}

// assertVMGetsADevice covers both directions: Nova asks Cyborg to bind it, and waits for Cyborg's event.
func assertVMGetsADevice(t *testing.T, flavor string) {
	id := column(t, "id", bootTiny+"--flavor %s accelerated", flavor)
	t.Cleanup(func() { osc(t, "server delete --wait %s", id) })
	assert.Equal(t, "Bound "+id, osc(t, "accelerator arq list --format=value --column=state --column=instance_uuid"))
}

func auditYieldsAPlan(t *testing.T) {
	cloud := connect(t)
	server, before := demoServer(t, cloud), lifeOf(t, cloud)
	audit := column(t, "UUID", "optimize audit create --goal cluster_maintaining --strategy host_maintenance --parameter maintenance_node=%s", server.Host)
	awaitColumn(t, "State", "SUCCEEDED", "optimize audit show %s", audit)
	plan := column(t, "UUID", "optimize actionplan list --audit %s", audit)
	assert.Equal(t, "RECOMMENDED", column(t, "State", "optimize actionplan show %s", plan))
	require.Contains(t, column(t, "Action", "optimize action list --action-plan %s", plan), "migrate")

	t.Cleanup(func() { osc(t, "compute service set --enable %s nova-compute", server.Host) })
	osc(t, "optimize actionplan start %s", plan)
	awaitColumn(t, "State", "SUCCEEDED", "optimize actionplan show %s", plan)
	assert.Equal(t, otherNode[server.Host], demoServer(t, cloud).Host)
	before.goesOn(t, cloud)
}

// startLease holds a reservation until the test ends.
func startLease(t *testing.T, reservation string) {
	run(t, "openstack", "reservation", "lease", "create", "--reservation", reservation,
		"--start-date", "now", "--end-date", time.Now().UTC().Add(time.Hour).Format("2006-01-02 15:04"), "one")
	t.Cleanup(func() { osc(t, "reservation lease delete one") })
	awaitColumn(t, "status", "ACTIVE", "reservation lease show one")
}

func leaseTakesAVM(t *testing.T) {
	const hostOf = "OS-EXT-SRV-ATTR:host"
	busy := demoServer(t, connect(t)).Host
	spare := otherNode[busy]
	osc(t, "reservation host create %s", spare)
	t.Cleanup(func() { osc(t, "reservation host delete %s", spare) })
	startLease(t, "resource_type=physical:host,min=1,max=1,hypervisor_properties=,resource_properties=")

	// Nova prefers the empty host, so it is the filter that keeps this one off it.
	assert.Equal(t, busy, column(t, hostOf, bootTiny+"--flavor tiny unreserved"))
	osc(t, "server delete --wait unreserved")
	reservation := sql(t, "SELECT id FROM blazar.reservations WHERE status = 'active'")
	assert.Equal(t, spare, column(t, hostOf, bootTiny+"--flavor tiny --hint reservation=%s reserved", reservation))
	osc(t, "server delete --wait reserved")
}

func topologyShowsTheVM(t *testing.T) {
	server := demoServer(t, connect(t))
	eventuallyOutput(t, oscCommand("rca topology show --all-tenants --format=json"), server.ID)
	type node struct {
		ID    string
		Type  string `json:"vitrage_type"`
		Index int    `json:"graph_index"`
	}
	type link struct {
		Source, Target int
		Key            string
	}
	graph := shown[struct {
		Nodes []node
		Links []link
	}](t, "rca topology show --all-tenants")
	indexOf := func(kind, id string) int {
		i := slices.IndexFunc(graph.Nodes, func(n node) bool { return n.Type == kind && n.ID == id })
		require.GreaterOrEqual(t, i, 0, "%s %s in %v", kind, id, graph.Nodes)
		return graph.Nodes[i].Index
	}
	assert.Contains(t, graph.Links, link{indexOf("nova.host", server.Host), indexOf("nova.instance", server.ID), "contains"})

	// Its next snapshot is up to ten minutes away, so this comes from a notification.
	network := column(t, "id", "network create watched")
	t.Cleanup(func() { osc(t, "network delete watched") })
	eventuallyOutputWithin(t, time.Minute, oscCommand("rca topology show --all-tenants --format=json"), network)
}
