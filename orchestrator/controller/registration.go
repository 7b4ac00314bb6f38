package controller

import (
	"context"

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

func (c *cloud) registerEndpoints(s service) func(context.Context, *engine.Pass) error {
	return func(ctx context.Context, p *engine.Pass) error {
		credentials := c.korcLogin(korcUser)
		_, err := c.applyKORC(ctx, p, &orcv1.Service{ObjectMeta: c.childMeta(s.Name), Spec: orcv1.ServiceSpec{
			CloudCredentialsRef: credentials, ManagementPolicy: orcv1.ManagementPolicyManaged,
			Resource: &orcv1.ServiceResourceSpec{Name: new(orcv1.OpenStackName(s.Name)), Type: s.Type},
		}})
		if err != nil {
			return err
		}

		register := func(name, url string) error {
			id, err := c.applyKORC(ctx, p, &orcv1.Endpoint{ObjectMeta: c.childMeta(s.Name + "-" + name), Spec: orcv1.EndpointSpec{
				CloudCredentialsRef: credentials, ManagementPolicy: orcv1.ManagementPolicyManaged,
				Resource: &orcv1.EndpointResourceSpec{Interface: name, URL: url, ServiceRef: c.korcRef(s.Name)},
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
		return mostUrgent(register("public", c.publicEndpoint(s)), register("internal", c.endpoint(s)))
	}
}
