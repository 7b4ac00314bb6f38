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
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

func metadataReachesTheHypervisor(t *testing.T) {
	const agent = "daemonset/cloud-neutron-metadata-agent"
	cloud := connect(t)
	server := demoServer(t, cloud)
	port := serverPort(t, cloud, server.ID)

	eventually(t, time.Minute, func(ctx context.Context) error {
		listeners, err := command.Output(ctx, command.Local{},
			podCommand(fixture.AgentsNamespace, agent, "ip", "netns", "exec", "ovnmeta-"+port.NetworkID, "ss", "--listening", "--tcp", "--processes"))
		if err == nil && !strings.Contains(listeners, "haproxy") {
			return fmt.Errorf("no proxy listens on the guest's network: %s", listeners)
		}
		return err
	})
	assert.Contains(t, python(t, fixture.AgentsNamespace, agent, "ask_metadata_agent.py", "", port.NetworkID, port.FixedIPs[0].IPAddress), server.ID)
}

func consoleGreets(t *testing.T) {
	cloud := connect(t)
	cloud.Compute.Microversion = "2.6"
	console, err := remoteconsoles.Create(t.Context(), cloud.Compute, demoServer(t, cloud).ID,
		remoteconsoles.CreateOpts{Protocol: remoteconsoles.ConsoleProtocolVNC, Type: remoteconsoles.ConsoleTypeNoVNC}).Extract()
	require.NoError(t, err)
	page, err := url.Parse(console.URL)
	require.NoError(t, err)
	run(t, "curl", "--fail", "--silent", console.URL)

	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+page.Host+"/"+page.Query().Get("path"), nil)
	require.NoError(t, err)
	for name, value := range map[string]string{
		"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
	} {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	frame := make([]byte, len("..RFB 003"))
	_, err = io.ReadFull(response.Body, frame)
	require.NoError(t, err)
	assert.Equal(t, "RFB 003", string(frame[2:]), "the guest's VNC server")
}

func cellsAreMappedOnce(t *testing.T) {
	assert.Equal(t, "cell0\tnone:///\ncell1\t{scheme}://{username}:{password}@{hostname}:{port}/{path}",
		sql(t, "SELECT name, transport_url FROM nova_api.cell_mappings ORDER BY name"))
}
