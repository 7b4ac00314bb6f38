// Package controller turns a ControlPlane into infrastructure, Keystone identities and service resources.
package controller

import (
	"context"
	"errors"

	orcv1 "github.com/k-orc/openstack-resource-controller/v2/api/v1alpha1"
	mariadbv1 "github.com/mariadb-operator/mariadb-operator/api/v1alpha1"
	rabbitmqv1 "github.com/rabbitmq/cluster-operator/api/v1beta1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/orchestrator/admin"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// +kubebuilder:rbac:groups=c5c3.io,resources=controlplanes,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=c5c3.io,resources=controlplanes/status;controlplanes/finalizers,verbs=patch;update

// Operator is the c5c3 operator.
func Operator() operator.Operator { return OperatorWith(admin.Network{}) }

// OperatorWith is the operator with another way to the systems outside Kubernetes, for envtest suites.
func OperatorWith(systems admin.Systems) operator.Operator {
	types := runtime.NewSchemeBuilder(c5c3v1.AddToScheme, mariadbv1.AddToScheme, rabbitmqv1.AddToScheme, orcv1.AddToScheme)
	return operator.For("c5c3-operator", types.AddToScheme, func(settings operator.Settings) engine.Controller[*c5c3v1.ControlPlane] {
		return engine.Controller[*c5c3v1.ControlPlane]{
			Steps: func(plane *c5c3v1.ControlPlane) ([]engine.Step, error) {
				return newCloud(plane, settings, systems).steps()
			},
			Teardown: func(plane *c5c3v1.ControlPlane) []engine.Step { return newCloud(plane, settings, systems).teardown() },
			// Not MariaDB or the services, which hold data: steps remove those.
			Prunes: append([]schema.GroupVersionKind{
				steps.SecretKind, steps.ServiceKind, steps.StatefulSetKind, steps.JobKind, rabbitmqKind, valkeyKind,
				mariadbv1.GroupVersion.WithKind("Grant"), mariadbv1.GroupVersion.WithKind("User"), mariadbv1.GroupVersion.WithKind("Database"),
			}, korcKinds...),
		}
	})
}

// steps orders the work by what each piece itself needs, so that nothing waits for a phase.
func (c *cloud) steps() ([]engine.Step, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	list := append([]engine.Step{{Name: "unbuilt", Run: c.reportUnbuilt}}, c.infrastructureSteps()...)
	for _, s := range c.enabled() {
		stepsOf := c.serviceSteps
		if s.Optional {
			stepsOf = c.optionalSteps
		}
		list = append(list, stepsOf(s)...)
	}
	list = append(list, c.networkSteps()...)
	list = append(list, c.removalSteps(c.disabled())...)
	list = append(list, c.mirrorSteps()...)
	return append(list, engine.Step{Name: "summary", Run: c.summarise}), nil
}

func (c *cloud) infrastructureSteps() []engine.Step {
	var list []engine.Step
	if c.anyEnabled(func(s service) bool { return s.sharesDatabase() }) {
		list = append(list, engine.Step{Name: mariadbStep, Condition: databaseReady, Run: c.runMariaDB})
	}
	if c.needsBroker() {
		list = append(list, engine.Step{Name: rabbitmqStep, Condition: messagingReady, Run: c.runRabbitMQ})
	}
	if c.anyEnabled(func(s service) bool { return s.Type != "" }) {
		list = append(list, engine.Step{Name: memcachedStep, Condition: "CacheReady", Run: c.runMemcached})
	}
	if c.anyEnabled(c.sharesValkey) {
		list = append(list, engine.Step{Name: valkeyStep, Condition: "CoordinationReady", Run: c.runValkey})
	}
	return append(list, c.storageSteps()...)
}

// reportUnbuilt answers for the fields that this version accepts and cannot act on.
func (c *cloud) reportUnbuilt(_ context.Context, p *engine.Pass) error {
	ovn := c.service(catalog.OVN.Name)
	for _, field := range []struct {
		set       bool
		name, why string
	}{
		{c.Spec.Infrastructure.Valkey != nil && !c.anyEnabled(c.sharesValkey), "spec.infrastructure.valkey", "no enabled service uses Valkey"},
		{c.Spec.Global.Monitoring.Enabled, "spec.global.monitoring", "this version has no monitoring"},
		{c.Spec.Global.TLS.IssuerRef != nil, "spec.global.tls.issuerRef", "TLS is off"},
		{!ovn.enabled && c.Spec.Network.Bridge != "", "spec.network.bridge", "this cloud runs no OVN"},
		{!ovn.enabled && c.Spec.Network.Interface != "", "spec.network.interface", "this cloud runs no OVN"},
		{!ovn.enabled && len(ovn.overlay) > 0, ovn.field, "this cloud runs no OVN"},
		{!c.usesKORC() && len(c.Spec.KORC.BootstrapResources) > 0, "spec.korc.bootstrapResources", "K-ORC is off"},
	} {
		if field.set {
			p.Ignore(field.name, field.why)
		}
	}
	return nil
}

// mostUrgent picks one answer from pieces of work that were all given their turn.
func mostUrgent(errs ...error) (worst error) {
	for _, err := range errs {
		if err != nil && (worst == nil || engine.OutcomeOf(err).State > engine.OutcomeOf(worst).State) {
			worst = err
		}
	}
	return worst
}

// outsideError turns a failed call to a broker or an API into a step's answer.
func outsideError(p *engine.Pass, subject string, err error) error {
	if _, refused := errors.AsType[*admin.Refusal](err); refused {
		p.RecheckAfter(refusalRecheck)
		return engine.Blocked("Refused", "%s was refused: %s", subject, p.Redact(err.Error()))
	}
	if err != nil {
		p.RecheckAfter(faultRecheck)
		return engine.Waiting("Unreachable", "%s failed, and is tried again: %s", subject, p.Redact(err.Error()))
	}
	return nil
}
