// Package controller turns a ControlPlane into infrastructure, Keystone identities and service resources.
package controller

import (
	"context"
	"errors"
	"slices"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	orcv1 "github.com/k-orc/openstack-resource-controller/v2/api/v1alpha1"
	mariadbv1 "github.com/mariadb-operator/mariadb-operator/api/v1alpha1"
	rabbitmqv1 "github.com/rabbitmq/cluster-operator/api/v1beta1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/report"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/orchestrator/admin"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// +kubebuilder:rbac:groups=c5c3.io,resources=controlplanes,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=c5c3.io,resources=controlplanes/status;controlplanes/finalizers,verbs=patch;update

// Operator is the c5c3 operator.
func Operator() operator.Operator { return OperatorWith(admin.Network{}) }

// OperatorWith is the operator with another way to the systems outside Kubernetes, for rehearsals and envtest suites.
func OperatorWith(systems admin.Systems) operator.Operator {
	const name = "c5c3-operator"
	types := runtime.NewSchemeBuilder(c5c3v1.AddToScheme, mariadbv1.AddToScheme, rabbitmqv1.AddToScheme, orcv1.AddToScheme, certmanagerv1.AddToScheme)
	return operator.Operator{Name: name, AddToScheme: types.AddToScheme, Controllers: func(settings operator.Settings) []engine.Runner {
		planes := engine.Controller[*c5c3v1.ControlPlane]{
			Operator: name,
			Steps: func(plane *c5c3v1.ControlPlane) ([]engine.Step, error) {
				return newCloud(plane, settings, systems).steps()
			},
			Teardown: func(plane *c5c3v1.ControlPlane) []engine.Step { return newCloud(plane, settings, systems).teardown() },
			// Not MariaDB or the services, which hold data: steps remove those.
			Prunes: append([]schema.GroupVersionKind{
				steps.SecretKind, steps.ServiceKind, steps.StatefulSetKind, steps.JobKind, steps.NetworkPolicyKind, steps.BudgetKind, maxScaleKind, rabbitmqKind, valkeyKind,
				certificateKind, issuerKind, rotationKind, pushKind, restoreKind, grantKind, sqlUserKind, mariadbv1.GroupVersion.WithKind("Database"),
				alertsKind, monitorKind, configMapKind,
			}, slices.Concat(korcKinds, report.Kinds())...),
		}
		rotations := engine.Controller[*c5c3v1.CredentialRotation]{Operator: name, Steps: func(resource *c5c3v1.CredentialRotation) ([]engine.Step, error) {
			return (&rotation{CredentialRotation: resource, settings: settings}).steps(), nil
		}}
		aggregates := engine.Controller[*c5c3v1.SecretAggregate]{Operator: name, Steps: aggregateSteps, Prunes: []schema.GroupVersionKind{steps.SecretKind}}
		list := []engine.Runner{planes, rotations, aggregates}
		if len(settings.Namespaces) > 0 {
			return list // It may then change nothing outside them.
		}
		return append(list, engine.Controller[*c5c3v1.HypervisorPool]{Operator: name, Steps: hypervisorPoolSteps})
	}}
}

// steps orders the work by what each piece itself needs, so that nothing waits for a phase.
func (c *cloud) steps() ([]engine.Step, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	list := slices.Concat([]engine.Step{
		{Name: "unbuilt", Run: c.reportUnbuilt}, {Name: "hold", Run: c.holdForSwitch}, {Name: "network-policies", Run: c.fenceStores},
		{Name: upgradeStep, Run: c.planUpgrade},
	}, c.certificateSteps(), c.infrastructureSteps(), c.computeSteps())
	if keystone := c.service(catalog.Keystone.Name); c.adoptsKeystone() {
		list = append(list, engine.Step{Name: keystone.Name, Condition: keystone.condition(), After: c.afterPublicLeaf(), Run: c.findKeystone})
		list = append(list, c.identitySteps()...)
	}
	for _, s := range c.enabled() {
		stepsOf := c.serviceSteps
		if s.Optional {
			stepsOf = c.optionalSteps
		}
		list = append(list, stepsOf(s)...)
	}
	if c.usesTLS() {
		list = append(list, engine.Step{Name: "ca-renewal", Condition: "CARenewed", Optional: true, After: engine.Required(list...), Run: c.renewAuthority})
	}
	list = c.withRestore(c.withStore(slices.Concat(list, c.skipSteps(), c.networkSteps(), c.rotationSteps(), c.removalSteps(c.disabled()), c.backupSteps(), c.mirrorSteps())))
	return append(append(list, c.monitoringSteps()...), engine.Step{Name: "summary", Run: c.summarise}), nil
}

func (c *cloud) infrastructureSteps() []engine.Step {
	var list []engine.Step
	add := func(needed bool, name, condition string, existing *commonv1.SecretRef, run func(context.Context, *engine.Pass) error, moreLeaves ...string) {
		step := engine.Step{Name: name, Condition: condition, Run: run}
		for _, leaf := range append(moreLeaves, name) {
			if existing == nil {
				step.After = append(step.After, c.afterTLS(leafStep(leaf))...)
			}
		}
		if needed {
			list = append(list, step)
		}
	}
	stores := c.Spec.Infrastructure
	if c.usesGalera() && !c.usesMaxScale() {
		list = append(list, engine.Step{Name: "mariadb-primary", Condition: databaseReady, Run: c.handOverPrimary})
	}
	add(c.needsMariaDB(), mariadbStep, databaseReady, stores.MariaDB.SecretRef, c.runMariaDB)
	add(c.needsBroker(), rabbitmqStep, messagingReady, stores.RabbitMQ.SecretRef, c.runRabbitMQ)
	if c.needsBroker() && stores.RabbitMQ.Replicas > 1 {
		list = append(list, engine.Step{Name: queuesStep, Condition: messagingReady, After: []string{rabbitmqStep}, Run: c.replicateQueues})
	}
	add(c.needsCache(), memcachedStep, "CacheReady", stores.Memcached.SecretRef, c.runMemcached, cacheClientLeaf)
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
		{c.Spec.Global.TLS.IssuerRef != nil && !c.usesTLS(), "spec.global.tls.issuerRef", "TLS is off"},
		{c.Spec.Global.TLS.IssuerRef != nil && c.usesTLS() && len(c.publicHosts()) == 0, "spec.global.tls.issuerRef", "spec.global.expose gives it no name to sign"},
		{!ovn.enabled && c.Spec.Network.Bridge != "", "spec.network.bridge", "this cloud runs no OVN"},
		{!ovn.enabled && c.Spec.Network.Interface != "", "spec.network.interface", "this cloud runs no OVN"},
		{!ovn.enabled && len(ovn.overlay) > 0, ovn.field, "this cloud runs no OVN"},
		{len(c.Spec.Compute.HypervisorClusters) == 0 && c.Spec.Compute.MaxNodesPerPool != nil, "spec.compute.maxNodesPerPool", "this cloud names no pool"},
		{!c.usesKORC() && len(c.Spec.KORC.BootstrapResources) > 0, "spec.korc.bootstrapResources", "K-ORC is off"},
	} {
		if field.set {
			p.Ignore(field.name, field.why)
		}
	}
	return nil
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
