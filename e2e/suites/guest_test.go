//go:build e2e

package suites

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/hypervisors"
	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/services"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/extensions/layer3/floatingips"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

var bootLine = regexp.MustCompile(`boot ([0-9a-f-]{36})`)

func vmAnswersOnFloatingIP(t *testing.T) {
	cloud := connect(t)
	server := demoServer(t, cloud)
	address := floatingIP(t, cloud, server.ID)
	eventually(t, time.Minute, func(ctx context.Context) error { return ping(ctx, address) })

	// The boot ID shows that the answer comes from this very guest.
	console, err := cloud.Console(t.Context(), server.ID)
	require.NoError(t, err)
	assert.Contains(t, console, "c5c3-guest: boot "+bootID(t, address))
}

func ping(ctx context.Context, address string) error {
	_, err := command.Output(ctx, command.Local{}, command.New("ping", "-c", "1", "-W", "2", address))
	return err
}

func guestOutlivesLibvirt(t *testing.T) {
	cloud := connect(t)
	server := demoServer(t, cloud)
	address := floatingIP(t, cloud, server.ID)
	before := bootID(t, address)

	replacePods(t, fixture.AgentsNamespace, component("nova", "libvirt"))

	assert.Equal(t, before, bootID(t, address), "the guest's boot ID")
	// Nova asks libvirt for the domain to read its console, so the new pod has picked the guest up.
	_, err := cloud.WaitForDHCP(t.Context(), t.Output(), server.ID)
	require.NoError(t, err)
	assert.Equal(t, "ACTIVE", demoServer(t, cloud).Status)
}

func computeKeepsIdentity(t *testing.T) {
	cloud := connect(t)
	// From this version on, a hypervisor's ID is its compute_id.
	cloud.Compute.Microversion = "2.53"
	server := demoServer(t, cloud)
	address := floatingIP(t, cloud, server.ID)
	boot, before := bootID(t, address), onlyHypervisor(t, cloud)
	require.Equal(t, before.ID, computeIDOnNode(t))

	replacePods(t, fixture.AgentsNamespace, component("nova", "compute"))

	replaced := time.Now()
	eventually(t, changeTimeout, func(ctx context.Context) error {
		found, err := demo.All(ctx, services.List(cloud.Compute, services.ListOpts{Binary: "nova-compute"}), services.ExtractServices)
		if err == nil && (len(found) != 1 || !found[0].UpdatedAt.After(replaced)) {
			return fmt.Errorf("want one compute service with a heartbeat from the new pod, have %+v", found)
		}
		return err
	})
	after := onlyHypervisor(t, cloud)
	assert.Equal(t, before.ID, after.ID)
	assert.Equal(t, before.ID, computeIDOnNode(t))
	assert.Equal(t, before.HypervisorHostname, after.HypervisorHostname)
	assert.Equal(t, boot, bootID(t, address), "the guest's boot ID")
}

// floatingIP gives the VM an address on the external network until the test ends.
func floatingIP(t *testing.T, cloud *demo.Cloud, serverID string) string {
	t.Helper()
	outside, err := cloud.ExternalNetworks(t.Context())
	require.NoError(t, err)
	require.NotEmpty(t, outside, "external networks")
	port := serverPort(t, cloud, serverID)

	existing, err := demo.All(t.Context(), floatingips.List(cloud.Network, floatingips.ListOpts{PortID: port.ID}), floatingips.ExtractFloatingIPs)
	require.NoError(t, err)
	if len(existing) > 0 {
		return existing[0].FloatingIP
	}
	created, err := floatingips.Create(t.Context(), cloud.Network, floatingips.CreateOpts{FloatingNetworkID: outside[0].ID, PortID: port.ID}).Extract()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, floatingips.Delete(context.Background(), cloud.Network, created.ID).Err) })
	return created.FloatingIP
}

// bootID asks the guest's web server for a value that changes with every boot.
func bootID(t *testing.T, address string) (id string) {
	t.Helper()
	client := http.Client{Timeout: 5 * time.Second}
	eventually(t, time.Minute, func(context.Context) error {
		response, err := client.Get("http://" + address + "/")
		if err != nil {
			return err
		}
		defer func() { _ = response.Body.Close() }()
		body, err := io.ReadAll(response.Body)
		if err != nil {
			return err
		}
		match := bootLine.FindSubmatch(body)
		if match == nil {
			return fmt.Errorf("the guest answered %s: %q", response.Status, body)
		}
		id = string(match[1])
		return nil
	})
	return id
}

func onlyHypervisor(t *testing.T, cloud *demo.Cloud) hypervisors.Hypervisor {
	t.Helper()
	found, err := demo.All(t.Context(), hypervisors.List(cloud.Compute, nil), hypervisors.ExtractHypervisors)
	require.NoError(t, err)
	require.Len(t, found, 1, "hypervisors")
	return found[0]
}

// computeIDOnNode reads Nova's identity from the node's own disk, outside any pod's storage.
func computeIDOnNode(t *testing.T) string {
	t.Helper()
	var paths []string
	require.NoError(t, filepath.WalkDir("/var/lib", func(path string, entry fs.DirEntry, _ error) error {
		switch {
		case path == "/var/lib/containerd" || path == "/var/lib/kubelet" || path == "/var/lib/lab":
			return fs.SkipDir
		case entry != nil && entry.Name() == "compute_id":
			paths = append(paths, path)
		}
		return nil
	}))
	require.Len(t, paths, 1, "files named compute_id")
	id, err := os.ReadFile(paths[0])
	require.NoError(t, err)
	return strings.TrimSpace(string(id))
}
