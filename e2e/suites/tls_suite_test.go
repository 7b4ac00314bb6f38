//go:build e2e

package suites

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/servers"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/lib-common/steps"
)

func TestTLS(t *testing.T) {
	t.Run("a CA with a new key takes over, and restarts nothing that holds state but MariaDB", newCATakesOver)
	t.Run("a running cloud is switched off, without cert-manager, and on again", cloudSwitchesBothWays)
	t.Run("three members of OVN and of RabbitMQ are switched too", clustersSwitch)
}

func newCATakesOver(t *testing.T) {
	const stateful = "--selector=app.kubernetes.io/name in (ovn,memcached,cloud-rabbitmq)"
	const hypervisors = "--selector=app.kubernetes.io/component!=compute"
	waitCloudReady(t)
	pods, agents, old := podLives(t, fixture.Namespace, stateful), podLives(t, fixture.AgentsNamespace, hypervisors), bundle(t)

	run(t, "kubectl", "delete", "secret", "cloud-ca", "--namespace", fixture.Namespace)
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "CARenewed", "Renewing", "handed out")
	require.Equal(t, 2, strings.Count(bundle(t), "BEGIN CERTIFICATE"))
	for address := range listeners(t) {
		if address.Port() != epmdPort {
			assert.NoError(t, verify(servedCertificate(t, address), old), "%s, before every pod trusts the new CA", address)
		}
	}
	eventually(t, 2*steps.Propagation+cloudTimeout, func(context.Context) error {
		time.Sleep(10 * time.Second)
		if strings.Contains(bundle(t), old) {
			return fmt.Errorf("the old CA is still trusted: %s", get[fixture.Resource](t, fixture.Namespace, fixture.ControlPlanes, fixture.Cloud).Condition("CARenewed").Message)
		}
		return nil
	})
	// Ready is still true for a moment, before the services take the last bundle.
	require.NoError(t, fixture.WaitTrue(t.Context(), cluster, t.Output(), fixture.Namespace, fixture.ControlPlanes, fixture.Cloud, "CARenewed", cloudTimeout))

	listenersRefusePlainText(t)
	assert.Equal(t, pods, podLives(t, fixture.Namespace, stateful))
	assert.Equal(t, agents, podLives(t, fixture.AgentsNamespace, hypervisors))
	consoleGreets(t)
	metadataReachesTheHypervisor(t)
	bootsAnother(t)
}

func cloudSwitchesBothWays(t *testing.T) {
	scaleCertManager := func(replicas string) {
		run(t, "kubectl", "scale", "deployment", "cert-manager", "--namespace", fixture.UpstreamNamespace, "--replicas="+replicas)
	}
	t.Cleanup(func() { scaleCertManager("1") })
	cloud := connect(t)
	server := demoServer(t, cloud)
	address := run(t, "openstack", "floating", "ip", "create", "--port", serverPort(t, cloud, server.ID).ID, "public", "--format=value", "--column=floating_ip_address")
	t.Cleanup(func() { run(t, "openstack", "floating", "ip", "delete", address) })

	for _, mode := range []struct{ tls, certManager, scheme string }{{"{enabled: false}", "0", "http://"}, {"null", "1", "https://"}} {
		boot, started := bootID(t, address), time.Now()
		scaleCertManager(mode.certManager)
		patchCloud(t, `global: {tls: %s}`, mode.tls)
		waitCloudReady(t)
		t.Logf("the switch to %s took %s", mode.scheme, time.Since(started).Round(time.Second))

		cloud = connect(t)
		assert.True(t, strings.HasPrefix(cloud.Compute.Endpoint, mode.scheme), cloud.Compute.Endpoint)
		assert.Equal(t, boot, bootID(t, address), "the guest's boot ID")
		metadataReachesTheHypervisor(t)
		bootsAnother(t)
		// A guest's console keeps the mode that it started with.
		require.NoError(t, servers.Reboot(t.Context(), cloud.Compute, server.ID, servers.RebootOpts{Type: servers.HardReboot}).Err)
		require.NoError(t, cloud.WaitActive(t.Context(), server.ID))
		consoleGreets(t)
	}
	listenersRefusePlainText(t)
}

const clusteredCloud = `
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata: {name: three}
spec:
  global: {tls: {enabled: %t}}
  infrastructure: {rabbitmq: {replicas: 3}}
  services: {placement: {enabled: false}, glance: {enabled: false}, nova: {enabled: false}}
  ovn: {northbound: {replicas: 3}, ovs: {nodeSelector: {no-such: label}}, controller: {nodeSelector: {no-such: label}}}
`

func clustersSwitch(t *testing.T) {
	namespace := scratchNamespace(t, "three")
	var clusters []string
	for i, enabled := range []bool{false, true} {
		apply(t, namespace, clusteredCloud, enabled)
		waitReadyIn(t, namespace, fixture.ControlPlanes, "three")
		clientOf(t, namespace, "three")("network", "create", fmt.Sprint("network", i))
		status := inPod(t, namespace, "three-ovn-nb-2", "ovs-appctl", "--target=/tmp/ovsdb-server.ctl", "cluster/status", "OVN_Northbound")
		assert.Equal(t, enabled, strings.Contains(status, "ssl:") && !strings.Contains(status, "tcp:"), status)
		clusters = append(clusters, clusterID.FindString(status))
		assert.Equal(t, i+1, strings.Count(inPod(t, namespace, "three-ovn-nb-2", "ovn-nbctl", "--no-leader-only", "--db=unix:/tmp/db.sock", "ls-list"), "neutron-"))
		assert.Equal(t, "connected", python(t, namespace, "deployment/three-neutron-api", "reach_broker.py", ""))
		inPod(t, namespace, "three-rabbitmq-server-2", "rabbitmqctl", "await_online_nodes", "3", "--timeout", "60")
	}
	assert.NotEmpty(t, clusters[0])
	assert.Equal(t, clusters[0], clusters[1])
}
