package controller

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
)

// endpoint is a service's internal address in the catalog.
func (c *cloud) endpoint(s service) string {
	if s.Name == catalog.Keystone.Name && c.adoptsKeystone() {
		return c.identity.url
	}
	return c.address(s.Entry())
}

func (c *cloud) address(entry catalog.Entry) string {
	return c.settings.ServiceURL(c.child(entry.Name), c.Namespace, entry.Port, c.usesTLS()) + entry.Path
}

func (c *cloud) publicEndpoint(s service) string {
	if !s.enabled {
		return c.endpoint(s)
	}
	return c.publicAddress(s, s.Entry())
}

func (c *cloud) publicAddress(s service, entry catalog.Entry) string {
	if expose := c.exposeOf(s); expose != nil {
		return expose.Address(entry.Name, entry.Port, c.usesTLS()).URL() + entry.Path
	}
	return c.address(entry)
}

// exposeOf is spec.global.expose under a service's overlay. It is nil for one that the service's schema will refuse.
func (c *cloud) exposeOf(s service) *commonv1.Expose {
	spec := fields{}
	if global := c.Spec.Global.Expose; global != nil {
		spec = fieldsOf(fields{"expose": global})
	}
	merged, _ := spec.under(s.overlay)["expose"].(map[string]any)
	expose := &commonv1.Expose{}
	if !s.HasAPI() || runtime.DefaultUnstructuredConverter.FromUnstructured(merged, expose) != nil || (expose.Domain == "") == (expose.Host == "") {
		return nil
	}
	return expose
}

// publicHosts lists the public names for which the user has brought no certificate.
func (c *cloud) publicHosts() (hosts []string) {
	for _, s := range c.enabled() {
		if expose := c.exposeOf(s); expose != nil && expose.CertSecretRef == nil {
			hosts = append(hosts, expose.Address(s.Name, s.Port, true).Host)
			for _, listener := range s.Public {
				hosts = append(hosts, expose.Address(s.Name+"-"+listener, 0, true).Host)
			}
		}
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

func (c *cloud) wireExpose(spec fields, s service) {
	if global := c.Spec.Global.Expose; global != nil {
		spec["expose"] = map[string]any(fieldsOf(global))
	}
	if expose := c.exposeOf(s); expose != nil && expose.CertSecretRef == nil && c.published[c.tlsSecret(publicLeaf)] != "" {
		spec.set(c.tlsSecret(publicLeaf), "expose", "certSecretRef", "name")
	}
}

// afterPublicLeaf lists the steps that learn the CAs and the public certificate.
func (c *cloud) afterPublicLeaf() []string {
	if len(c.publicHosts()) == 0 {
		return c.afterTLS(authorityStep)
	}
	return c.afterTLS(leafStep(publicLeaf))
}
