//go:build e2e

package suites

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"testing"

	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/ports"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

func TestSmoke(t *testing.T) {
	t.Run("the cloud is Ready", cloudIsReady)
	t.Run("the catalog has every endpoint in its region", catalogIsComplete)
	t.Run("the VM has its port's address from DHCP", vmHasItsAddress)
	t.Run("a request with a body gets its 401", refusalsArrive)
}

// refusalsArrive sends the body after the headers, as Python's clients do.
func refusalsArrive(t *testing.T) {
	client, cloud := httpClient(t, fixture.Namespace, fixture.Cloud), connect(t)
	for _, address := range slices.Repeat([]string{cloud.Compute.ServiceURL("servers"), cloud.Image.ServiceURL("images")}, 20) {
		body, sender := io.Pipe()
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, address, body)
		require.NoError(t, err)
		request.ContentLength = 1 << 16
		go func() { _, _ = sender.Write(make([]byte, request.ContentLength)) }()
		response, err := client.Do(request)
		require.NoError(t, err, address)
		_, err = io.ReadAll(response.Body)
		require.NoError(t, errors.Join(err, response.Body.Close()))
		assert.Equal(t, http.StatusUnauthorized, response.StatusCode)
	}
}

func cloudIsReady(t *testing.T) {
	waitCloudReady(t)
	cloud := get[fixture.Resource](t, fixture.Namespace, fixture.ControlPlanes, fixture.Cloud)
	assert.NotEqual(t, metav1.ConditionTrue, cloud.Condition("Stalled").Status, "Stalled beside Ready")
}

func catalogIsComplete(t *testing.T) {
	region := connect(t).Region
	require.NotEmpty(t, region, "the region in clouds.yaml")
	var catalog []struct {
		Type      string
		Endpoints []struct{ Interface, Region, URL string }
	}
	require.NoError(t, json.Unmarshal([]byte(run(t, "openstack", "catalog", "list", "--format=json")), &catalog))

	urls := map[string]string{}
	for _, service := range catalog {
		for _, endpoint := range service.Endpoints {
			key := service.Type + " " + endpoint.Interface
			assert.Equal(t, region, endpoint.Region, "the region of %s", key)
			assert.NotContains(t, urls, key, "a second endpoint")
			urls[key] = endpoint.URL
		}
	}
	for kind, service := range map[string]string{
		"identity": "keystone", "image": "glance", "placement": "placement", "network": "neutron", "compute": "nova",
	} {
		assert.Contains(t, urls, kind+" public")
		assert.Contains(t, urls[kind+" internal"], fmt.Sprintf("://%s-%s.%s.svc", fixture.Cloud, service, fixture.Namespace))
	}
}

func vmHasItsAddress(t *testing.T) {
	cloud := connect(t)
	server := demoServer(t, cloud)
	require.Equal(t, "ACTIVE", server.Status)
	address, err := cloud.WaitForDHCP(t.Context(), t.Output(), server.ID)
	require.NoError(t, err)

	port := serverPort(t, cloud, server.ID)
	assert.Equal(t, "ACTIVE", port.Status)
	require.Len(t, port.FixedIPs, 1)
	assert.Equal(t, port.FixedIPs[0].IPAddress, address)
}

func serverPort(t *testing.T, cloud *demo.Cloud, serverID string) ports.Port {
	t.Helper()
	found, err := demo.All(t.Context(), ports.List(cloud.Network, ports.ListOpts{DeviceID: serverID}), ports.ExtractPorts)
	require.NoError(t, err)
	require.Len(t, found, 1, "ports of the VM")
	return found[0]
}
