//go:build e2e

package suites

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

const withFakeHardware = `hardwareTypes: [ipmi, redfish, fake-hardware]`

func ironicProvidesANode(t *testing.T) {
	// The far end stands for a server's interface, in a namespace of its own.
	for _, line := range []string{
		"netns add server", "link add provisioning type veth peer name eth0 netns server", "address add 192.0.2.1/24 dev provisioning",
		"link set provisioning up", "-netns server link set eth0 up",
	} {
		run(t, append([]string{"ip"}, strings.Fields(line)...)...)
	}
	t.Cleanup(func() {
		changeCloud(t, `services: {ironic: {provisioning: null}}`)
		run(t, "ip", "netns", "delete", "server")
	})
	changeCloud(t, `services: {ironic: {%s,
		provisioning: {node: node1, interface: provisioning, address: 192.0.2.1, dhcp: {start: 192.0.2.100, end: 192.0.2.200}}}}`, withFakeHardware)

	awaitColumn(t, "Supported_driver(s)", "fake-hardware",
		"--os-cloud admin-system --os-interface internal --os-auth-url https://cloud-keystone.%s.svc.cluster.local:5000/v3 baremetal driver list", fixture.Namespace)
	osc(t, "baremetal node create --driver fake-hardware --name fake")
	t.Cleanup(func() { osc(t, "baremetal node delete fake") })
	osc(t, "baremetal node manage fake --wait 120")
	osc(t, "baremetal node provide fake --wait 120")
	assert.Equal(t, "available", column(t, "provision_state", "baremetal node show fake"))

	onServer := func(args ...string) string {
		return run(t, append([]string{"ip", "netns", "exec", "server"}, args...)...)
	}
	script := tempFile(t, "#!/bin/sh\necho \"$ip $siaddr $boot_file $bootfile\"\n")
	require.NoError(t, os.Chmod(script, 0o700))
	lease := func(options ...string) string {
		return onServer(append([]string{"busybox", "udhcpc", "-i", "eth0", "-n", "-q", "-f", "-t", "10", "-s", script}, options...)...)
	}
	assert.Regexp(t, `192\.0\.2\.[12]\d\d 192\.0\.2\.1 .*undionly\.kpxe`, lease())
	assert.Contains(t, lease("-x", "93:0007"), "snponly.efi")
	assert.Contains(t, lease("-x", "175:01"), "http://192.0.2.1:8089/boot.ipxe")

	onServer("ip", "address", "add", "192.0.2.99/24", "dev", "eth0")
	assert.Contains(t, onServer("curl", "--silent", "--show-error", "tftp://192.0.2.1/snponly.efi"), "iPXE")
	assert.Contains(t, onServer("curl", "--silent", "--show-error", "--fail", "http://192.0.2.1:8089/boot.ipxe"), "#!ipxe")
}
