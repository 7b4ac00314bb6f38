package controller

import (
	"cmp"
	"context"

	mariadbv1 "github.com/mariadb-operator/mariadb-operator/api/v1alpha1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups=k8s.mariadb.com,resources=maxscales,verbs=get;list;watch;create;patch;delete

const (
	maxScale          = "maxscale"
	maxScaleAdminPort = 8989
)

var maxScaleKind = mariadbv1.GroupVersion.WithKind("MaxScale")

func (c *cloud) usesMaxScale() bool { return c.Spec.Infrastructure.MariaDB.MaxScale.Enabled }

func (c *cloud) maxScalePods() map[string]string {
	return map[string]string{workload.AppLabel: maxScale, workload.InstanceLabel: c.child(maxScale)}
}

// applyMaxScale sends reads to the primary too, since OpenStack expects to read what it has just written.
func (c *cloud) applyMaxScale(ctx context.Context, p *engine.Pass, server *mariadbv1.MariaDB) error {
	spec := c.Spec.Infrastructure.MariaDB
	proxy := &mariadbv1.MaxScale{ObjectMeta: c.childMeta(maxScale), Spec: mariadbv1.MaxScaleSpec{
		MariaDBRef: &mariadbv1.MariaDBRef{ObjectReference: mariadbv1.ObjectReference{Name: server.Name}, WaitForIt: true},
		Replicas:   cmp.Or(spec.MaxScale.Replicas, 2), Image: spec.MaxScale.Image,
		Services: []mariadbv1.MaxScaleService{{
			Name: "primary", Router: mariadbv1.ServiceRouterReadConnRoute, Params: map[string]string{"router_options": "master", "enable_root_user": "true"},
			Listener: mariadbv1.MaxScaleListener{Name: "primary-listener", Port: mariadbPort, Protocol: "MariaDBProtocol"},
		}},
		TLS:                 &mariadbv1.MaxScaleTLS{Enabled: c.usesTLS()},
		PodDisruptionBudget: &mariadbv1.PodDisruptionBudget{MaxUnavailable: workload.OneAtATime()},
		MaxScalePodTemplate: mariadbv1.MaxScalePodTemplate{NodeSelector: spec.NodeSelector, Tolerations: spec.Tolerations, Affinity: mariadbSpread(c.maxScalePods())},
	}}
	// The IDs are those that mariadb-operator gives it, without the rest of the restricted profile.
	security := *server.Spec.SecurityContext
	proxy.Spec.SecurityContext, security.ReadOnlyRootFilesystem = &security, nil
	proxy.Spec.PodSecurityContext = &mariadbv1.PodSecurityContext{
		RunAsNonRoot: new(true), RunAsUser: new(int64(998)), RunAsGroup: new(int64(996)), FSGroup: new(int64(996)),
		SeccompProfile: server.Spec.PodSecurityContext.SeccompProfile,
	}
	if c.usesTLS() {
		secret, tls := &mariadbv1.LocalObjectReference{Name: c.tlsSecret(mariadbStep)}, proxy.Spec.TLS
		tls.AdminCASecretRef, tls.AdminCertSecretRef, tls.ListenerCASecretRef, tls.ListenerCertSecretRef = secret, secret, secret, secret
		tls.ServerCASecretRef, tls.ServerCertSecretRef = secret, secret
	}
	if err := p.Apply(ctx, proxy); err != nil {
		return err
	}
	return awaitTrue("MaxScale "+proxy.Name, steps.Condition(proxy, commonv1.ConditionReady))
}
