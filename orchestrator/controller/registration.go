package controller

import (
	"context"
	"maps"
	"slices"

	orcv1 "github.com/k-orc/openstack-resource-controller/v2/api/v1alpha1"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/orchestrator/admin"
)

func catalogStep(s service) string { return s.Name + "-catalog" }

// isRegistered reports whether K-ORC puts the service in the catalog. Keystone's bootstrap registers Keystone.
func (c *cloud) isRegistered(s service) bool {
	return c.usesKORC() && s.Type != "" && s.Name != catalog.Keystone.Name
}

// registrationSteps give a service its endpoints and its logins.
func (c *cloud) registrationSteps(s service) []engine.Step {
	if !c.usesKORC() {
		return nil
	}
	after := []string{identityStep}
	var list []engine.Step
	if c.isRegistered(s) {
		list = append(list, engine.Step{Name: catalogStep(s), Condition: identityReady, After: after, Run: c.registerEndpoints(s)})
	}
	for _, user := range slices.Sorted(maps.Keys(s.logins())) {
		list = append(list, engine.Step{Name: user + "-login", Condition: identityReady, After: after, Run: c.provisionLogin(s, user)})
	}
	return list
}

func (c *cloud) registerEndpoints(s service) func(context.Context, *engine.Pass) error {
	return func(ctx context.Context, p *engine.Pass) error {
		credentials := c.credentialsOf(korcUser)
		_, err := c.applyKORC(ctx, p, &orcv1.Service{ObjectMeta: c.childMeta(s.Name), Spec: orcv1.ServiceSpec{
			CloudCredentialsRef: credentials, ManagementPolicy: orcv1.ManagementPolicyManaged,
			Resource: &orcv1.ServiceResourceSpec{Name: new(orcv1.OpenStackName(s.Name)), Type: s.Type},
		}})
		if err != nil {
			return err
		}

		register := func(name string) error {
			id, err := c.applyKORC(ctx, p, &orcv1.Endpoint{ObjectMeta: c.childMeta(s.Name + "-" + name), Spec: orcv1.EndpointSpec{
				CloudCredentialsRef: credentials, ManagementPolicy: orcv1.ManagementPolicyManaged,
				Resource: &orcv1.EndpointResourceSpec{Interface: name, URL: c.endpoint(s.Service), ServiceRef: c.korcRef(s.Name)},
			}})
			if err != nil {
				return err
			}
			return c.once(s.Name+"-"+name+"-region", id, func() error {
				return c.asAdmin(ctx, p, "setting the region of "+s.Name+"'s endpoints", func(openstack admin.Cloud) error {
					return openstack.SetRegion(ctx, id, c.Spec.Global.Region)
				})
			})
		}
		return mostUrgent(register("public"), register("internal"))
	}
}

// provisionLogin creates an application credential with its own user's login, since Keystone lets no one else.
func (c *cloud) provisionLogin(s service, user string) func(context.Context, *engine.Pass) error {
	return func(ctx context.Context, p *engine.Pass) error {
		userID, password, err := c.provisionUser(ctx, p, s.Name, user, c.credentialsOf(korcUser))
		if err != nil {
			return err
		}
		if s.Login == catalog.LoginPassword {
			return c.publish(ctx, p, s.loginSecret(user), map[string]string{
				"username": user, "password": password, "project": serviceProject, "userDomain": admin.DefaultDomain, "projectDomain": admin.DefaultDomain,
			})
		}
		valueSecret := user + appCredentialSecret + "-value"
		secret, err := c.generated(ctx, p, s.Name, valueSecret, "value")
		if err != nil {
			return err
		}

		var roles []orcv1.KubernetesNameRef
		for _, role := range serviceRoles {
			roles = append(roles, c.korcRef(role))
		}
		// K-ORC adopts a credential by its name and can change nothing in it, so another secret is another name.
		name := user + "-" + engine.Digest(userID, secret)
		id, err := c.applyKORC(ctx, p, &orcv1.ApplicationCredential{ObjectMeta: c.childMeta(name), Spec: orcv1.ApplicationCredentialSpec{
			CloudCredentialsRef: c.credentialsOf(user), ManagementPolicy: orcv1.ManagementPolicyManaged,
			Resource: &orcv1.ApplicationCredentialResourceSpec{
				Name: new(orcv1.OpenStackName(name)), UserRef: c.korcRef(user), SecretRef: c.korcRef(valueSecret), RoleRefs: roles,
			},
		}})
		if err != nil {
			return err
		}
		return c.publish(ctx, p, s.loginSecret(user), map[string]string{"id": id, "secret": secret})
	}
}
