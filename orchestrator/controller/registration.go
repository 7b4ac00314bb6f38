package controller

import (
	"context"
	"strings"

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

func (c *cloud) register(s service) func(context.Context, *engine.Pass) error {
	return func(ctx context.Context, p *engine.Pass) error {
		var answers []error
		for _, entry := range append([]catalog.Entry{s.Entry()}, s.Entries...) {
			err := c.registerService(ctx, p, entry)
			if err == nil {
				err = engine.MostUrgent(c.registerEndpoint(ctx, p, entry, "public", c.publicAddress(s, entry)), c.registerEndpoint(ctx, p, entry, "internal", c.address(entry)))
			}
			answers = append(answers, err)
		}
		for _, role := range s.Roles {
			_, err := c.applyKORC(ctx, p, &orcv1.Role{ObjectMeta: c.childMeta(strings.ToLower(strings.ReplaceAll(role, "_", "-"))), Spec: orcv1.RoleSpec{
				CloudCredentialsRef: c.korcLogin(korcUser), ManagementPolicy: orcv1.ManagementPolicyManaged, ManagedOptions: detach(),
				Resource: &orcv1.RoleResourceSpec{Name: new(orcv1.KeystoneName(role))},
			}})
			answers = append(answers, err)
		}
		return engine.MostUrgent(answers...)
	}
}

func (c *cloud) registerService(ctx context.Context, p *engine.Pass, s catalog.Entry) error {
	entry := &orcv1.Service{ObjectMeta: c.childMeta(s.Name)}
	theirs, err := c.importedID(ctx, p, s, entry, func(listing admin.Listing) (string, error) { return listing.ServiceID, nil })
	if err != nil {
		return err
	}
	spec := &entry.Spec
	if spec.CloudCredentialsRef = c.korcLogin(korcUser); theirs != "" {
		spec.ManagementPolicy, spec.Import = orcv1.ManagementPolicyUnmanaged, &orcv1.ServiceImport{ID: &theirs}
	} else {
		spec.ManagementPolicy, spec.Resource = orcv1.ManagementPolicyManaged, &orcv1.ServiceResourceSpec{Name: new(orcv1.OpenStackName(s.Name)), Type: s.Type}
		if c.adoptsKeystone() {
			spec.ManagedOptions = detach() // Deleting it would take other regions' endpoints along.
		}
	}
	_, err = c.applyKORC(ctx, p, entry)
	return err
}

func (c *cloud) registerEndpoint(ctx context.Context, p *engine.Pass, s catalog.Entry, name, url string) error {
	endpoint := &orcv1.Endpoint{ObjectMeta: c.childMeta(s.Name + "-" + name)}
	theirs, err := c.importedID(ctx, p, s, endpoint, func(listing admin.Listing) (string, error) { return listing.Endpoint(name, url) })
	if err != nil {
		return err
	}
	spec := &endpoint.Spec
	if spec.CloudCredentialsRef = c.korcLogin(korcUser); theirs != "" {
		spec.ManagementPolicy, spec.Import = orcv1.ManagementPolicyUnmanaged, &orcv1.EndpointImport{ID: &theirs}
		_, err := c.applyKORC(ctx, p, endpoint)
		reportImported(p, s, endpoint, url)
		return err
	}
	spec.ManagementPolicy, spec.Resource = orcv1.ManagementPolicyManaged, &orcv1.EndpointResourceSpec{Interface: name, URL: url, ServiceRef: c.korcRef(s.Name)}
	id, err := c.applyKORC(ctx, p, endpoint)
	if err != nil {
		return err
	}
	return c.once(s.Name+"-"+name+"-region", id, func() error {
		return c.asAdmin(ctx, p, "setting the region of "+s.Name+"'s endpoints", func(openstack admin.Cloud) error {
			if err := openstack.SetRegion(ctx, id, c.Spec.Global.Region); err != nil || c.Spec.Restore == nil || c.adoptsKeystone() {
				return err
			}
			// The backup may be of a cloud with other addresses.
			return openstack.RemoveTwins(ctx, id)
		})
	})
}
