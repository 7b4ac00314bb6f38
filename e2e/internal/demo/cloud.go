// Package demo uses the lab's cloud as its administrator, to boot the test guest.
package demo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack"
	"github.com/gophercloud/gophercloud/v2/openstack/config/clouds"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/tokens"
	"github.com/gophercloud/gophercloud/v2/pagination"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	"github.com/c5c3/c5c3/e2e/internal/poll"
)

// ErrServiceMissing means that the cloud lacks a service without which no VM boots.
var ErrServiceMissing = errors.New("the catalog lacks a service")

// Cloud holds an administrator's clients. They never retry a request.
type Cloud struct {
	Identity, Compute, Image, Network *gophercloud.ServiceClient
	ProjectID, Region                 string
}

// Dialer opens connections to the cloud's endpoints.
type Dialer func(ctx context.Context, network, address string) (net.Conn, error)

// Connect logs in with the clouds.yaml that the ControlPlane publishes.
func Connect(ctx context.Context, c kubectl.Client, dial Dialer) (*Cloud, error) {
	cloudsYAML, err := c.SecretValue(ctx, fixture.Namespace, fixture.Cloud+"-admin-clouds", "clouds.yaml")
	if err != nil {
		return nil, err
	}
	auth, endpoints, _, err := clouds.Parse(clouds.WithCloudsYAML(bytes.NewReader(cloudsYAML)), clouds.WithCloudName("admin"))
	if err != nil {
		return nil, fmt.Errorf("the cloud's clouds.yaml: %w", err)
	}
	provider, err := openstack.NewClient(auth.IdentityEndpoint)
	if err != nil {
		return nil, err
	}
	// On a reused connection, net/http would repeat a failed request by itself.
	provider.HTTPClient = http.Client{Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true}, Timeout: 2 * time.Minute}
	err = poll.Until(ctx, time.Second, 30*time.Second, func(ctx context.Context) error { return openstack.Authenticate(ctx, provider, auth) })
	if err != nil {
		return nil, fmt.Errorf("logging in at %s: %w", auth.IdentityEndpoint, err)
	}

	cloud := &Cloud{Region: endpoints.Region}
	if token, ok := provider.GetAuthResult().(tokens.CreateResult); ok {
		project, err := token.ExtractProject()
		if err != nil || project == nil {
			return nil, errors.Join(errors.New("the administrator's token is for no project"), err)
		}
		cloud.ProjectID = project.ID
	}
	for _, service := range []struct {
		name   string
		client **gophercloud.ServiceClient
		create func(*gophercloud.ProviderClient, gophercloud.EndpointOpts) (*gophercloud.ServiceClient, error)
	}{
		{"identity", &cloud.Identity, openstack.NewIdentityV3},
		{"compute", &cloud.Compute, openstack.NewComputeV2},
		{"image", &cloud.Image, openstack.NewImageV2},
		{"network", &cloud.Network, openstack.NewNetworkV2},
	} {
		*service.client, err = service.create(provider, endpoints)
		if _, missing := errors.AsType[*gophercloud.ErrEndpointNotFound](err); missing {
			return nil, fmt.Errorf("%w: %s", ErrServiceMissing, service.name)
		} else if err != nil {
			return nil, fmt.Errorf("the %s service: %w", service.name, err)
		}
	}
	return cloud, nil
}

// All returns every item of a listing.
func All[T any](ctx context.Context, pager pagination.Pager, extract func(pagination.Page) ([]T, error)) ([]T, error) {
	pages, err := pager.AllPages(ctx)
	if err != nil {
		return nil, err
	}
	return extract(pages)
}

// findOrCreate returns the first item of a listing, or else a new one.
func findOrCreate[T any](ctx context.Context, pager pagination.Pager, extract func(pagination.Page) ([]T, error), create func() (*T, error)) (*T, error) {
	found, err := All(ctx, pager, extract)
	if err != nil {
		return nil, err
	}
	if len(found) > 0 {
		return &found[0], nil
	}
	return create()
}
