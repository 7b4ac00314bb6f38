//go:build e2e

package suites

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

func ovnBalancesTraffic(t *testing.T) {
	cloud := connect(t)
	server := demoServer(t, cloud)
	member := serverPort(t, cloud, server.ID).FixedIPs[0]

	port := column(t, "vip_port_id", "loadbalancer create --wait --name web --vip-subnet-id %s", member.SubnetID)
	t.Cleanup(func() { osc(t, "loadbalancer delete --wait --cascade web") })
	osc(t, "loadbalancer listener create --wait --name web --protocol TCP --protocol-port 8080 web")
	osc(t, "loadbalancer pool create --wait --name web --protocol TCP --lb-algorithm SOURCE_IP_PORT --listener web")
	osc(t, "loadbalancer member create --wait --address %s --subnet-id %s --protocol-port 80 web", member.IPAddress, member.SubnetID)
	address := column(t, "floating_ip_address", "floating ip create --port %s public", port)
	t.Cleanup(func() { osc(t, "floating ip delete %s", address) })

	assert.Contains(t, osc(t, "console log show %s", server.ID), bootID(t, address+":8080"))
}

func amphoraIsSetUp(t *testing.T) {
	changeCloud(t, `services: {octavia: {amphora: {nodes: [node1]}}}`)
	t.Cleanup(func() { changeCloud(t, `services: {octavia: {amphora: null}}`) })
	assert.Contains(t, column(t, "name", "loadbalancer provider list"), "amphora")
	awaitColumn(t, "Status", "ACTIVE", "port list --device-owner Octavia:health-mgr")

	// A VM stands in for an amphora, on its network.
	network := column(t, "id", "network show lb-mgmt-net")
	id := column(t, "id", "server create --wait --image tiny --flavor tiny --use-config-drive --network %s stand-in", network)
	t.Cleanup(func() { osc(t, "server delete --wait %s", id) })
	address, err := connect(t).WaitForDHCP(t.Context(), t.Output(), id)
	require.NoError(t, err)
	assert.NotEmpty(t, bootID(t, address), "the node reaches it")

	pod := get[corev1.PodList](t, fixture.AgentsNamespace, "pods", "--selector=app.kubernetes.io/name=octavia").Items[0]
	for _, container := range pod.Status.ContainerStatuses {
		assert.True(t, container.Ready && container.RestartCount == 0, container.Name)
	}
	assert.Contains(t, run(t, "ss", "--udp", "--listening", "--numeric"), ":5555")
	assert.Contains(t, python(t, fixture.AgentsNamespace, pod.Name, "greet_amphora.py", ""), "Octavia's workers")
}
