package controller

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
)

// holdForSwitch keeps each service as it is until it gets its spec for the other TLS mode.
// Its Secrets change sooner, one by one, and pods with a mixture of both modes would only crash.
func (c *cloud) holdForSwitch(ctx context.Context, p *engine.Pass) error {
	for _, s := range c.enabled() {
		live, err := c.observe(ctx, p, s)
		if err == nil && live.resource != nil && s.Serves() && fields(live.resource.Object).has("spec", "tls", "certSecretRef") != c.usesTLS() {
			err = setField(ctx, p, live.resource, "ControlPlane "+c.Name+" has switched TLS", "metadata", "annotations", commonv1.HeldAnnotation)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func releaseHold(ctx context.Context, p *engine.Pass, resource *unstructured.Unstructured) error {
	if resource.GetAnnotations()[commonv1.HeldAnnotation] == "" {
		return nil
	}
	patch := client.MergeFrom(resource.DeepCopy())
	unstructured.RemoveNestedField(resource.Object, "metadata", "annotations", commonv1.HeldAnnotation)
	return p.Client().Patch(ctx, resource, patch)
}
