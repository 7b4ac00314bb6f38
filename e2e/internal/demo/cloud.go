// Package demo uses the lab's cloud as its administrator, to boot the test guest.
package demo

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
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

// Cloud holds a user's clients. They never retry a request.
type Cloud struct {
	Identity, Compute, Image, Network *gophercloud.ServiceClient
	ProjectID, Region                 string
}

// Dialer opens connections to the cloud's endpoints.
type Dialer func(ctx context.Context, network, address string) (net.Conn, error)

// HTTPClient trusts a CA in PEM, and opens a connection for each request: on a reused one, net/http would repeat a failed request by itself.
func HTTPClient(ca []byte, dial Dialer) http.Client {
	config := &tls.Config{RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS12}
	config.RootCAs.AppendCertsFromPEM(ca)
	return http.Client{Transport: &http.Transport{DialContext: dial, TLSClientConfig: config, DisableKeepAlives: true}, Timeout: 2 * time.Minute}
}

// Connect logs in with the clouds.yaml that the ControlPlane publishes.
func Connect(ctx context.Context, c kubectl.Client, dial Dialer) (*Cloud, error) {
	return ConnectIn(ctx, c, dial, fixture.Namespace)
}

// ConnectIn is Connect for a cloud of the same name in another namespace.
func ConnectIn(ctx context.Context, c kubectl.Client, dial Dialer, namespace string) (*Cloud, error) {
	secret, err := kubectl.Get[struct{ Data map[string][]byte }](ctx, c, "secret", fixture.AdminClouds, "--namespace", namespace)
	if err != nil {
		return nil, err
	}
	auth, endpoints, _, err := clouds.Parse(clouds.WithCloudsYAML(bytes.NewReader(secret.Data["clouds.yaml"])), clouds.WithCloudName("admin-internal"))
	if err != nil {
		return nil, fmt.Errorf("the cloud's clouds.yaml: %w", err)
	}
	return LogIn(ctx, HTTPClient(secret.Data["cacert"], dial), auth, endpoints)
}

// LogIn is Connect for any user.
func LogIn(ctx context.Context, client http.Client, auth gophercloud.AuthOptions, endpoints gophercloud.EndpointOpts) (*Cloud, error) {
	provider, err := openstack.NewClient(auth.IdentityEndpoint)
	if err != nil {
		return nil, err
	}
	provider.HTTPClient = client
	err = poll.Until(ctx, time.Second, 30*time.Second, func(ctx context.Context) error { return openstack.Authenticate(ctx, provider, auth) })
	if err != nil {
		return nil, fmt.Errorf("logging in at %s: %w", auth.IdentityEndpoint, err)
	}

	cloud := &Cloud{Region: endpoints.Region}
	if token, ok := provider.GetAuthResult().(tokens.CreateResult); ok {
		project, err := token.ExtractProject()
		if err != nil || project == nil {
			return nil, errors.Join(errors.New("the token is for no project"), err)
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
