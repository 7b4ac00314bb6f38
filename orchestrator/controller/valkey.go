package controller

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// +kubebuilder:rbac:groups=cache.cs.sap.com,resources=valkeys,verbs=get;list;watch;create;patch;delete

const valkeyStep = "valkey"

var valkeyKind = schema.GroupVersionKind{Group: "cache.cs.sap.com", Version: "v1alpha1", Kind: "Valkey"}

func (c *cloud) sharesValkey(s service) bool {
	return c.Spec.Infrastructure.Valkey != nil && s.Coordination && !s.overlay.has("coordination", "secretRef")
}

// runValkey does not keep the server with the data: it holds only locks.
func (c *cloud) runValkey(ctx context.Context, p *engine.Pass) (err error) {
	var valkey steps.Valkey
	if ref := c.Spec.Infrastructure.Valkey.SecretRef; ref != nil {
		valkey, err = steps.ReadValkey(ctx, p, "spec.infrastructure.valkey.secretRef", ref.Name)
	} else {
		valkey, err = c.applyValkey(ctx, p)
	}
	if err != nil {
		return err
	}
	return c.publishVersion(ctx, p, valkeyStep, valkey.Data())
}

func (c *cloud) applyValkey(ctx context.Context, p *engine.Pass) (steps.Valkey, error) {
	spec := c.Spec.Infrastructure.Valkey
	// Its operator cannot turn Sentinel on or off, so each mode is a server of its own.
	name, host, port := c.child(valkeyStep), "primaryHost", "primaryPort"
	if spec.Sentinel.Enabled {
		name, host, port = c.child("sentinel"), "sentinelHost", "sentinelPort"
	}
	// The pods' fields have the same names there, and its default security contexts are restricted ones.
	desired := fieldsOf(spec.Pods).under(fieldsOf(fields{"replicas": max(spec.Replicas, 1), "sentinel": fields{"enabled": spec.Sentinel.Enabled}}))
	if c.usesTLS() {
		desired["tls"] = map[string]any{"enabled": true} // With a CA of its operator's own.
	}
	server := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any(desired)}}
	server.SetGroupVersionKind(valkeyKind)
	server.SetNamespace(c.Namespace)
	server.SetName(name)
	if err := p.Apply(ctx, server); err != nil {
		return steps.Valkey{}, err
	}
	field, secret := "Valkey "+name, commonv1.ObjectName("valkey-"+name+"-binding")
	if err := awaitTrue(field, steps.Condition(server, commonv1.ConditionReady)); err != nil {
		return steps.Valkey{}, err
	}

	data, err := steps.ReadCredential(ctx, p, field, secret, host, port, "password")
	if err != nil {
		return steps.Valkey{}, err
	}
	number, err := steps.Port(field, secret, data, port, 0)
	return steps.Valkey{Host: data[host], Port: number, Password: data["password"], PrimaryName: data["primaryName"], CA: data["caData"]}, err
}
