package admin

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/applicationcredentials"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/domains"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/roles"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/users"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/lib-common/probe"
)

// DefaultDomain holds the users and projects that a ControlPlane creates.
const DefaultDomain = "Default"

// Login is a Keystone user's password on a project, or else its application credential.
type Login struct {
	AuthURL, Region                string
	Username, Password, Project    string
	CredentialID, CredentialSecret string
	// Domain, if set, has the user, and is its scope in place of a project. Without either it has no scope.
	Domain string
	// CA, if set, has signed the endpoints. They are the internal ones unless Public is set.
	CA     string
	Public bool
	// System has a clouds.yaml ask for the scope of the whole system, in place of the project.
	System bool
	// ForKORC marks a cloud that no other client reads.
	ForKORC bool
}

// UserDomain is the name of the domain that has the user.
func (l Login) UserDomain() string { return cmp.Or(l.Domain, DefaultDomain) }

// Clouds is the data of a Secret with a clouds.yaml of these password logins, and their CA under the key that K-ORC reads.
func Clouds(logins map[string]Login) (map[string]string, error) {
	data, clouds := map[string]string{}, map[string]any{}
	for name, l := range logins {
		endpoints := gophercloud.AvailabilityInternal
		if l.Public {
			endpoints = gophercloud.AvailabilityPublic
		}
		auth := map[string]string{"auth_url": l.AuthURL, "username": l.Username, "password": l.Password, "user_domain_name": DefaultDomain}
		if l.System {
			auth["system_scope"] = "all"
		} else {
			auth["project_name"], auth["project_domain_name"] = l.Project, DefaultDomain
		}
		cloud := map[string]any{"region_name": l.Region, "interface": endpoints, "identity_api_version": 3, "auth": auth}
		if l.CA != "" {
			data["cacert"] = l.CA
		}
		if l.ForKORC {
			cloud["endpoint_type"] = endpoints // It ignores "interface", and would call the public endpoints.
		}
		// K-ORC reads no such file, but keeps its connection, with the old CA, for as long as the entry is the same.
		if l.ForKORC && l.CA != "" {
			cloud["cacert"] = fmt.Sprintf("%x", sha256.Sum256([]byte(l.CA)))
		}
		clouds[name] = cloud
	}
	text, err := yaml.Marshal(map[string]any{"clouds": clouds})
	data["clouds.yaml"] = string(text)
	return data, err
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
	provider.HTTPClient = http.Client{Timeout: timeout, Transport: probe.Network{}.Transport("", login.CA)}
	if login.CredentialID != "" {
		return provider, openstack.Authenticate(ctx, provider, gophercloud.AuthOptions{
			IdentityEndpoint: login.AuthURL, ApplicationCredentialID: login.CredentialID, ApplicationCredentialSecret: login.CredentialSecret,
		})
	}
	scope := &gophercloud.AuthScope{DomainName: login.Domain}
	if login.Project != "" {
		scope = &gophercloud.AuthScope{ProjectName: login.Project, DomainName: DefaultDomain}
	}
	return provider, openstack.Authenticate(ctx, provider, gophercloud.AuthOptions{
		IdentityEndpoint: login.AuthURL, Username: login.Username, Password: login.Password, DomainName: login.UserDomain(), Scope: scope,
	})
}

func (c cloud) Admit(ctx context.Context, user Login, userID, targetID string, roleIDs []string) error {
	assignment := roles.AssignOpts{UserID: userID, ProjectID: targetID}
	if user.Domain != "" {
		assignment = roles.AssignOpts{UserID: userID, DomainID: targetID}
	}
	for _, role := range roleIDs {
		if err := roles.Assign(ctx, c.identity, role, assignment).Err; err != nil {
			return explain(err)
		}
	}
	// K-ORC leaves the password of a user that it adopts as it was.
	_, err := authenticate(ctx, user)
	if gophercloud.ResponseCodeIs(err, http.StatusUnauthorized) {
		err = users.Update(ctx, c.identity, userID, users.UpdateOpts{Password: user.Password, Enabled: new(true)}).Err
	}
	return explain(err)
}

func (c cloud) domainID(ctx context.Context, name string) (string, error) {
	if name == "" {
		return strings.ToLower(DefaultDomain), nil
	}
	pages, err := domains.List(c.identity, domains.ListOpts{Name: name}).AllPages(ctx)
	if err != nil {
		return "", err
	}
	found, err := domains.ExtractDomains(pages)
	if err != nil || len(found) == 0 {
		return "", err
	}
	return found[0].ID, nil
}

// userID is empty for a user that does not exist.
func (c cloud) userID(ctx context.Context, user Login) (string, error) {
	domainID, err := c.domainID(ctx, user.Domain)
	if domainID == "" {
		return "", err
	}
	pages, err := users.List(c.identity, users.ListOpts{Name: user.Username, DomainID: domainID}).AllPages(ctx)
	if err != nil {
		return "", err
	}
	found, err := users.ExtractUsers(pages)
	if err != nil || len(found) == 0 {
		return "", err
	}
	return found[0].ID, nil
}

func (c cloud) SetPassword(ctx context.Context, user, password string) error {
	id, err := c.userID(ctx, Login{Username: user})
	if err == nil {
		err = users.Update(ctx, c.identity, id, users.UpdateOpts{Password: password}).Err
	}
	return explain(err)
}

func (c cloud) Revoke(ctx context.Context, user Login, credential string, lock bool) error {
	id, err := c.userID(ctx, user)
	if err != nil || id == "" {
		return explain(err)
	}
	pages, err := applicationcredentials.List(c.identity, id, applicationcredentials.ListOpts{Name: credential}).AllPages(ctx)
	if err != nil {
		return explain(err)
	}
	found, err := applicationcredentials.ExtractApplicationCredentials(pages)
	if err == nil && len(found) > 0 {
		if err = applicationcredentials.Delete(ctx, c.identity, id, found[0].ID).Err; gophercloud.ResponseCodeIs(err, http.StatusNotFound) {
			err = nil // K-ORC was faster.
		}
	}
	if err == nil && lock {
		err = users.Update(ctx, c.identity, id, users.UpdateOpts{Password: rand.Text(), Enabled: new(false)}).Err
	}
	return explain(err)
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
