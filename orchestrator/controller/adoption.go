package controller

import (
	"context"
	"strings"

	orcv1 "github.com/k-orc/openstack-resource-controller/v2/api/v1alpha1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/orchestrator/admin"
)

// apiCASecret ends the name of the Secret with all CAs of the APIs that services call, when Keystone has another.
const apiCASecret = "api-ca"

func (c *cloud) adoptsKeystone() bool { return c.Spec.Infrastructure.Keystone != nil }

// inKeystone is the name there of a user or project of the cloud's. In an existing Keystone it is one that no one else has.
func (c *cloud) inKeystone(name string) string {
	if !c.adoptsKeystone() {
		return name
	}
	return shortened(c.Namespace+"_"+c.Name+"_"+c.Spec.Global.Region) + "_" + name
}

// inKubernetes is the reverse of inKeystone.
func (c *cloud) inKubernetes(name string) string { return strings.TrimPrefix(name, c.inKeystone("")) }

// readKeystone takes the administrator's login at an existing Keystone from its Secret.
func (c *cloud) readKeystone(ctx context.Context, p *engine.Pass) error {
	const field = "spec.infrastructure.keystone.secretRef"
	name := c.Spec.Infrastructure.Keystone.SecretRef.Name
	data, err := steps.ReadCredential(ctx, p, field, name, "authUrl", "username", "password", "project")
	if err != nil {
		return err
	}
	url := strings.TrimSuffix(strings.TrimSuffix(data["authUrl"], "/"), catalog.Keystone.Path) + catalog.Keystone.Path
	switch secure := strings.HasPrefix(url, "https://"); {
	case !secure && !strings.HasPrefix(url, "http://"):
		return engine.Blocked("SecretKeyInvalid", `the key "authUrl" of Secret %s, named by %s, must start with https:// or http://`, name, field)
	case secure && c.usesTLS() && data[steps.CAKey] == "":
		return engine.Blocked("SecretKeyMissing", "Secret %s, named by %s, needs Keystone's CA in %q, since the services trust only the CAs that they are given", name, field, steps.CAKey)
	}
	c.identity.url, c.identity.ca = url, data[steps.CAKey]
	c.identity.admin = c.login(data["username"], data["project"])
	c.identity.admin.Password = data["password"]
	return nil
}

// findKeystone stands for Keystone's own step. Services look Keystone up in their region, so it gets an entry there if it has none.
func (c *cloud) findKeystone(ctx context.Context, p *engine.Pass) error {
	if err := c.readKeystone(ctx, p); err != nil {
		return err
	}
	clouds, err := c.cloudsOf(c.identity.admin)
	if err == nil {
		err = c.publish(ctx, p, adminCloudsSecret, clouds)
	}
	if err == nil && c.identity.ca != "" {
		err = c.publish(ctx, p, apiCASecret, map[string]string{steps.CAKey: c.apiCA()})
	}
	if err != nil {
		return err
	}
	c.rolledOut[catalog.Keystone.Name] = &unstructured.Unstructured{} // No pod of it has a credential of ours.
	p.Note("the existing one at " + c.identity.url)
	return c.once("keystone-region", c.identity.admin, func() error {
		return c.asAdmin(ctx, p, "listing Keystone in the region "+c.Spec.Global.Region, func(openstack admin.Cloud) error {
			if !c.usesKORC() {
				return nil
			}
			return openstack.JoinRegion(ctx, c.identity.url)
		})
	})
}

// importedID returns the ID of what an existing Keystone had in the place of one of K-ORC's objects, or nothing if the place
// was free. It asks only before the object exists: later it would find what we made.
func (c *cloud) importedID(ctx context.Context, p *engine.Pass, s catalog.Entry, object client.Object, pick func(admin.Listing) (string, error)) (id string, err error) {
	if !c.adoptsKeystone() {
		return "", nil
	}
	live := object.DeepCopyObject().(client.Object)
	if err := p.Get(ctx, live); !apierrors.IsNotFound(err) {
		return fieldsOf(live).text("spec", "import", "id"), err
	}
	err = c.asAdmin(ctx, p, "looking for "+s.Type+" in the catalog", func(openstack admin.Cloud) error {
		listing, err := openstack.Find(ctx, s.Type)
		if err == nil {
			id, err = pick(listing)
		}
		return err
	})
	return id, err
}

// reportImported says that clients are sent elsewhere.
func reportImported(p *engine.Pass, s catalog.Entry, endpoint *orcv1.Endpoint, url string) {
	if listed := endpoint.Status.Resource; listed != nil && listed.URL != url {
		p.Ignore("the "+listed.Interface+" address of "+s.Name, "the catalog had an endpoint in this region, which is not changed and leads to "+listed.URL)
	}
}
