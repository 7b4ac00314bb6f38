package controller

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/c5c3/c5c3/lib-common/operator"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// Part is a service that a ControlPlane asks for.
type Part struct {
	// Field is where the ControlPlane adjusts it.
	Field string
	// Resource is nil if the service is left out, and Refusal then says why.
	Resource *unstructured.Unstructured
	Refusal  error
}

// Parts returns the resources that a ControlPlane would apply, without a cluster: addresses that only one can tell are made up.
func Parts(plane *c5c3v1.ControlPlane, settings operator.Settings) (parts []Part, err error) {
	c := newCloud(plane, settings, nil)
	if err := c.check(); err != nil {
		return nil, err
	}
	c.broker.Nodes, c.cache, c.versions[valkeyStep] = []string{"broker.invalid:5672"}, []string{"cache.invalid:11211"}, c.child(valkeyStep)
	for _, k := range c.ceph {
		c.versions[k.step()] = c.child("ceph")
	}
	c.pools = c.Spec.Compute.HypervisorClusters
	for _, s := range c.services {
		part := Part{Field: s.field, Refusal: s.skipped}
		if s.enabled {
			if part.Refusal = c.checkService(s); part.Refusal == nil {
				part.Resource = c.resource(s)
				part.Resource.Object["spec"] = map[string]any(c.specOf(s))
			}
		}
		if s.enabled || s.skipped != nil {
			parts = append(parts, part)
		}
	}
	return parts, nil
}
