package admin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/roles"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/users"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/lib-common/probe"
)

// DefaultDomain holds every user and project that a ControlPlane creates.
const DefaultDomain = "Default"

// Login is a Keystone user's password on a project.
type Login struct {
	AuthURL, Region             string
	Username, Password, Project string
}

// CloudsYAML is the login as a clouds.yaml with one cloud, which uses the endpoints of this interface.
func (l Login) CloudsYAML(cloud string, endpoints gophercloud.Availability) ([]byte, error) {
	return yaml.Marshal(map[string]any{"clouds": map[string]any{cloud: map[string]any{
		"region_name": l.Region, "interface": endpoints, "identity_api_version": 3,
		"auth": map[string]string{
			"auth_url": l.AuthURL, "username": l.Username, "password": l.Password, "project_name": l.Project,
			"user_domain_name": DefaultDomain, "project_domain_name": DefaultDomain,
		},
	}}})
}

type cloud struct {
	identity *gophercloud.ServiceClient
	region   string
}

// Connect implements Systems.
func (Network) Connect(ctx context.Context, login Login) (Cloud, error) {
	provider, err := authenticate(ctx, login)
	if err != nil {
		return nil, explain(err)
	}
	identity, err := openstack.NewIdentityV3(provider, gophercloud.EndpointOpts{})
	return cloud{identity, login.Region}, err
}

func authenticate(ctx context.Context, login Login) (*gophercloud.ProviderClient, error) {
	provider, err := openstack.NewClient(login.AuthURL)
	if err != nil {
		return nil, err
	}
	provider.HTTPClient = http.Client{Timeout: timeout, Transport: probe.Network{}.Transport("")}
	return provider, openstack.Authenticate(ctx, provider, gophercloud.AuthOptions{
		IdentityEndpoint: login.AuthURL, Username: login.Username, Password: login.Password, DomainName: DefaultDomain,
		Scope: &gophercloud.AuthScope{ProjectName: login.Project, DomainName: DefaultDomain},
	})
}

func (c cloud) Admit(ctx context.Context, user Login, userID, projectID string, roleIDs []string) error {
	for _, role := range roleIDs {
		if err := roles.Assign(ctx, c.identity, role, roles.AssignOpts{UserID: userID, ProjectID: projectID}).Err; err != nil {
			return explain(err)
		}
	}
	// K-ORC leaves the password of a user that it adopts as it was.
	_, err := authenticate(ctx, user)
	if gophercloud.ResponseCodeIs(err, http.StatusUnauthorized) {
		err = users.Update(ctx, c.identity, userID, users.UpdateOpts{Password: user.Password}).Err
	}
	return explain(err)
}

func (c cloud) SetRegion(ctx context.Context, endpointID, region string) error {
	body := map[string]any{"endpoint": map[string]string{"region_id": region}}
	ok := &gophercloud.RequestOpts{OkCodes: []int{http.StatusOK}}
	return explain(closed(c.identity.Patch(ctx, c.identity.ServiceURL("endpoints", endpointID), body, nil, ok)))
}

// explain keeps the service's own words from an answer, and tells a refusal from a fault that may pass.
func explain(err error) error {
	answer, ok := errors.AsType[gophercloud.ErrUnexpectedResponseCode](err)
	if !ok {
		return probe.Steady(err)
	}
	parts := []string{fmt.Sprintf("%d %s", answer.Actual, http.StatusText(answer.Actual))}
	var body map[string]struct{ Message string }
	if json.Unmarshal(answer.Body, &body) == nil {
		for _, detail := range body {
			parts = append(parts, detail.Message)
		}
	}
	message := strings.Join(parts, ": ")
	if answer.Actual < http.StatusInternalServerError {
		return &Refusal{message}
	}
	return errors.New(message)
}
