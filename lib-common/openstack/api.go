// Package openstack lets a service's operator call that service's API.
package openstack

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack"
	"k8s.io/apimachinery/pkg/util/cache"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/service"
)

// sessionLife is how long a login is kept after its last use. Each new one costs Keystone a password hash.
const sessionLife = 10 * time.Minute

var sessions = cache.NewExpiring()

// Call uses the service's own login, and turns a failure into a step's answer. A rehearsal makes no call.
func Call(ctx context.Context, p *engine.Pass, plan *service.Plan, subject string, call func(*gophercloud.ServiceClient) error) error {
	if p.Rehearsing() {
		return nil
	}
	provider, err := session(ctx, plan)
	if err != nil {
		return Explain(p, "the login in spec.keystone", err)
	}
	p.RecheckAfter(probe.WhileHealthy)
	return Explain(p, subject, call(&gophercloud.ServiceClient{ProviderClient: provider, Endpoint: plan.Endpoint() + plan.Service.Path + "/"}))
}

// CallOther is Call for the service of this type in the catalog. path is what its internal address lacks.
func CallOther(ctx context.Context, p *engine.Pass, plan *service.Plan, kind, path, subject string, call func(*gophercloud.ServiceClient) error) error {
	return Call(ctx, p, plan, subject, func(api *gophercloud.ServiceClient) error {
		address, err := api.EndpointLocator(gophercloud.EndpointOpts{Type: kind, Region: plan.Keystone.Region, Availability: gophercloud.AvailabilityInternal})
		if err != nil {
			return err
		}
		return call(&gophercloud.ServiceClient{ProviderClient: api.ProviderClient, Endpoint: address + path})
	})
}

func session(ctx context.Context, plan *service.Plan) (*gophercloud.ProviderClient, error) {
	ca := plan.Inputs.Login.CA + "\n" + plan.Inputs.Certificate.CA
	key := string(plan.Resource.GetUID()) + engine.Digest(plan.Inputs.Login, ca)
	if known, found := sessions.Get(key); found {
		sessions.Set(key, known, sessionLife)
		return known.(*gophercloud.ProviderClient), nil
	}

	option := plan.Inputs.Login.Option
	login := gophercloud.AuthOptions{
		AllowReauth:             true,
		ApplicationCredentialID: option("application_credential_id"), ApplicationCredentialSecret: option("application_credential_secret"),
		Username: option("username"), Password: option("password"), DomainName: option("user_domain_name"),
	}
	if login.Username != "" {
		login.Scope = &gophercloud.AuthScope{ProjectName: option("project_name"), DomainName: option("project_domain_name")}
	}
	provider, err := openstack.NewClient(string(plan.Keystone.AuthURL))
	if err != nil {
		return nil, err
	}
	provider.HTTPClient = http.Client{Timeout: 2 * probe.Timeout, Transport: plan.Settings.Probes.Transport(plan.Settings.SearchDomain(plan.Resource.GetNamespace()), strings.TrimSpace(ca))}
	if err := openstack.AuthenticateV3(ctx, provider, &login, gophercloud.EndpointOpts{}); err != nil {
		return nil, err
	}
	sessions.Set(key, provider, sessionLife)
	return provider, nil
}

// Explain turns a failed call into a step's answer.
func Explain(p *engine.Pass, subject string, err error) error {
	if _, answered := errors.AsType[*engine.Outcome](err); answered || err == nil {
		return err
	}
	if answer, ok := errors.AsType[gophercloud.ErrUnexpectedResponseCode](err); ok {
		err = fmt.Errorf("%d %s", answer.Actual, p.Redact(strings.TrimSpace(string(answer.Body))))
		if answer.Actual < http.StatusInternalServerError {
			p.RecheckAfter(probe.WhileHealthy)
			return engine.Blocked("Refused", "%s was refused: %v", subject, err)
		}
	}
	p.RecheckAfter(probe.WhileWaiting)
	return engine.Waiting(engine.ReasonUnreachable, "%s failed, and is tried again: %v", subject, probe.Steady(err))
}
