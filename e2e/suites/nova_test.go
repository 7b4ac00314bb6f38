//go:build e2e

package suites

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/remoteconsoles"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

const metadataAgent = "daemonset/cloud-neutron-metadata-agent"

func metadataReachesTheHypervisor(t *testing.T) {
	cloud := connect(t)
	server := demoServer(t, cloud)
	port := serverPort(t, cloud, server.ID)

	eventually(t, time.Minute, func(ctx context.Context) error {
		listeners, err := command.Output(ctx, command.Local{},
			podCommand(fixture.AgentsNamespace, metadataAgent, "ip", "netns", "exec", "ovnmeta-"+port.NetworkID, "ss", "--listening", "--tcp", "--processes"))
		if err == nil && !strings.Contains(listeners, "haproxy") {
			return fmt.Errorf("no proxy listens on the guest's network: %s", listeners)
		}
		return err
	})
	assert.Contains(t, python(t, fixture.AgentsNamespace, metadataAgent, "ask_metadata_agent.py", "", port.NetworkID, port.FixedIPs[0].IPAddress), server.ID)
}

// metadataAgentHasAnInit orphans a process, as each network's proxy is.
func metadataAgentHasAnInit(t *testing.T) {
	orphan := inPod(t, fixture.AgentsNamespace, metadataAgent, "bash", "-c", "sleep 1 & echo $!")
	eventually(t, 20*time.Second, func(ctx context.Context) error {
		_, err := command.Output(ctx, command.Local{}, podCommand(fixture.AgentsNamespace, metadataAgent, "test", "!", "-e", "/proc/"+strings.TrimSpace(orphan)))
		return err
	})

	selector := component("neutron", "metadata-agent")
	old := podLives(t, fixture.AgentsNamespace, selector)
	run(t, "kubectl", "delete", "pods", "--namespace", fixture.AgentsNamespace, selector, "--timeout=15s") // It would be killed after 30.
	waitReplaced(t, fixture.AgentsNamespace, old, selector)
	metadataReachesTheHypervisor(t)
}

func consoleGreets(t *testing.T) { consoleGreetsIn(t, connect(t)) }

func consoleGreetsIn(t *testing.T, cloud *demo.Cloud) {
	client := cloud.Compute.HTTPClient
	client.Timeout = 0 // With one, the body of an upgraded connection cannot be written to.
	cloud.Compute.Microversion = "2.6"
	console, err := remoteconsoles.Create(t.Context(), cloud.Compute, demoServer(t, cloud).ID,
		remoteconsoles.CreateOpts{Protocol: remoteconsoles.ConsoleProtocolVNC, Type: remoteconsoles.ConsoleTypeNoVNC}).Extract()
	require.NoError(t, err)
	page, err := url.Parse(console.URL)
	require.NoError(t, err)
	html, err := client.Get(console.URL)
	require.NoError(t, err)
	require.NoError(t, html.Body.Close())
	require.Equal(t, http.StatusOK, html.StatusCode)

	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, page.Scheme+"://"+page.Host+"/"+page.Query().Get("path"), nil)
	require.NoError(t, err)
	for name, value := range map[string]string{
		"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
	} {
		request.Header.Set(name, value)
	}
	response, err := client.Do(request)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()

	// With TLS, the proxy greets only once the guest has taken its certificate.
	const version, binaryFrame = "RFB 003.008\n", "\x82\x8c\x00\x00\x00\x00"
	socket := response.Body.(io.ReadWriter)
	assert.Equal(t, version, exchange(t, socket, "", 2+len(version))[2:])
	assert.Equal(t, "\x01\x01", exchange(t, socket, binaryFrame+version, 4)[2:], "the one security type, which is none")
}

func cellsAreMappedOnce(t *testing.T) {
	assert.Equal(t, "cell0\tnone:///\ncell1\t{scheme}://{username}:{password}@{hostname}:{port}/{path}",
		sql(t, "SELECT name, transport_url FROM nova_api.cell_mappings ORDER BY name"))
}
