package controller

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// +kubebuilder:rbac:groups=keystone.openstack.c5c3.io;placement.openstack.c5c3.io;glance.openstack.c5c3.io;neutron.openstack.c5c3.io;nova.openstack.c5c3.io;ovn.c5c3.io;cinder.openstack.c5c3.io;dataplane.openstack.c5c3.io;cortex.c5c3.io;tempest.openstack.c5c3.io,resources=keystones;placements;glances;neutrons;novas;ovnclusters;cinders;openstackdataplanes;cortexes;tempests,verbs=create;patch;delete
// +kubebuilder:rbac:groups=barbican.openstack.c5c3.io;swift.openstack.c5c3.io;heat.openstack.c5c3.io;designate.openstack.c5c3.io;octavia.openstack.c5c3.io;manila.openstack.c5c3.io;ironic.openstack.c5c3.io;magnum.openstack.c5c3.io;horizon.openstack.c5c3.io,resources=barbicans;swifts;heats;designates;octavias;manilas;ironics;magnums;horizons,verbs=create;patch;delete
// +kubebuilder:rbac:groups=ceilometer.openstack.c5c3.io;aodh.openstack.c5c3.io;cloudkitty.openstack.c5c3.io;mistral.openstack.c5c3.io;zaqar.openstack.c5c3.io;masakari.openstack.c5c3.io;blazar.openstack.c5c3.io;watcher.openstack.c5c3.io;cyborg.openstack.c5c3.io;vitrage.openstack.c5c3.io;trove.openstack.c5c3.io,resources=ceilometers;aodhs;cloudkitties;mistrals;zaqars;masakaris;blazars;watchers;cyborgs;vitrages;troves,verbs=create;patch;delete

// service is a row of the catalog, and what the ControlPlane says about it.
type service struct {
	catalog.Service
	enabled bool
	// skipped says what a service lacks that the spec asks for. It is treated as disabled, but its data is never deleted.
	skipped error
	// field is where the overlay stands in the ControlPlane.
	field   string
	overlay fields
}

func newService(plane *c5c3v1.ControlPlane, entry catalog.Service) service {
	s := service{Service: entry, enabled: entry.Default, field: "spec.services." + entry.Name}
	overlay, named := plane.Spec.Services[entry.Name]
	// These have a field of their own.
	own := map[string]*c5c3v1.Overlay{"ovn": plane.Spec.OVN, "dataPlane": plane.Spec.DataPlane, "cortex": plane.Spec.Cortex, "tempest": plane.Spec.Tempest}
	for field, set := range own {
		if !strings.EqualFold(field, entry.Name) {
			continue
		}
		if s.field, named = "spec."+field, set != nil; named {
			overlay = *set
		}
	}
	if entry.Name == catalog.OVN.Name {
		neutron := newService(plane, catalog.Neutron)
		s.enabled, named = neutron.enabled && !neutron.bringsOwn(entry.Name), overlay.Enabled != nil
	}
	if named {
		s.enabled = overlay.On()
	}
	if entry.Name == catalog.Keystone.Name && plane.Spec.Infrastructure.Keystone != nil {
		s.enabled = false
	}
	s.overlay = fieldsOf(overlay.Fields)
	return s
}

// bringsOwn reports whether the overlay points the service at another instance of a service that it requires.
func (s service) bringsOwn(required string) bool {
	return required == catalog.OVN.Name && (s.overlay.has("ovn", "nbConnection") || s.overlay.has("ovn", "clusterRef"))
}

// An overlay that names a Secret of its own takes that piece out of the ControlPlane's hands.

func (s service) sharesDatabase() bool {
	return len(s.Databases) > 0 && !s.overlay.has("database", "secretRef")
}

func (s service) sharesBroker() bool { return s.Messaging && !s.overlay.has("messaging", "secretRef") }

func (s service) storesInSwift() bool {
	return s.Name == catalog.Glance.Name && (s.overlay.text("storage", "backend") == catalog.Swift.Name || s.overlay.has("storage", "swift"))
}

// optionalSteps keep all that concerns an optional service in its own condition.
func (c *cloud) optionalSteps(s service) []engine.Step {
	var list []engine.Step
	if err := c.checkService(s); err != nil {
		list = []engine.Step{{Name: s.Name, Run: func(context.Context, *engine.Pass) error { return err }}}
	} else {
		list = c.serviceSteps(s)
	}
	for i := range list {
		list[i].Condition, list[i].Optional = s.condition(), true
	}
	return list
}

// skipSteps say why services are left out.
func (c *cloud) skipSteps() (list []engine.Step) {
	for _, s := range c.services {
		if s.skipped != nil {
			list = append(list, engine.Step{Name: "skip-" + s.Name, Condition: s.condition(), Optional: true, Run: func(context.Context, *engine.Pass) error { return s.skipped }})
		}
	}
	return list
}

// serviceSteps provisions what a service consumes, and then applies its resource.
func (c *cloud) serviceSteps(s service) []engine.Step {
	list := c.secretSteps(s)
	for _, cred := range c.credentialsOf(s) {
		list = append(list, c.provisioning(cred))
	}
	if c.isRegistered(s) {
		list = append(list, engine.Step{Name: catalogStep(s), Condition: identityReady, After: []string{korcStep}, Run: c.register(s)})
	}
	if s.Name == catalog.Nova.Name {
		list = append(list, c.volumeKeysStep(s))
	}

	after := slices.Concat(engine.Required(list...), c.storageFor(s), []string{upgradeStep})
	for _, leaf := range c.leavesOf(s) {
		after = append(after, c.afterTLS(leafStep(leaf.name))...)
	}
	after = append(after, c.afterPublicLeaf()...)
	if hasAgents(s) {
		after = append(after, poolsStep)
	}
	if s.Name == catalog.DataPlane.Name {
		after = append(after, doorsStep)
	}
	if c.sharesValkey(s) {
		after = append(after, valkeyStep)
	}
	if s.Serves() {
		after = append(after, memcachedStep)
	}
	// A token holds the catalog as it was at login.
	for _, name := range slices.Concat(s.Requires, s.Calls) {
		if needed := c.service(name); needed.enabled && c.isRegistered(needed) {
			after = append(after, catalogStep(needed))
		}
	}
	if s.MigratesEarly {
		early := engine.Step{Name: "migrate-" + s.Name, Condition: s.condition(), After: append(after, catalog.Keystone.Name), Run: c.migrateEarly(s)}
		list, after = append(list, early), []string{early.Name}
	}
	list = append(list, engine.Step{Name: s.Name, Condition: s.condition(), After: slices.Concat(after, s.StartsAfter), Run: c.applyService(s)})
	if s.Name == catalog.Keystone.Name {
		list = append(list, c.identitySteps()...)
	}
	return list
}

func (s service) condition() string {
	switch s.Name {
	case catalog.OVN.Name:
		return "OVNReady"
	case catalog.DataPlane.Name:
		return "DataPlaneReady"
	}
	return s.Kind + "Ready"
}

func (c *cloud) resource(s service) *unstructured.Unstructured {
	resource := &unstructured.Unstructured{}
	resource.SetGroupVersionKind(s.GroupVersionKind())
	resource.SetNamespace(c.Namespace)
	resource.SetName(c.child(s.Name))
	if s.Name == catalog.Tempest.Name {
		resource.SetName(c.Name) // It is the cloud's test, and has no Service that would need a name.
	}
	return resource
}

func (c *cloud) applyResource(ctx context.Context, p *engine.Pass, s service, resource *unstructured.Unstructured) error {
	delete(c.Status.Completed, discardRecord(s))
	if err := c.awaitUpgradeTurn(s); err != nil {
		return err
	}
	resource.Object["spec"] = map[string]any(c.specOf(s))
	err := p.Apply(ctx, resource)
	if err != nil && engine.OutcomeOf(err).Reason == engine.ReasonInvalidSpec {
		return fmt.Errorf("%s: %w", s.field, err)
	}
	return err
}

// migrateEarly creates a new service's resource with its pods held back. applyService lets them go.
func (c *cloud) migrateEarly(s service) func(context.Context, *engine.Pass) error {
	return func(ctx context.Context, p *engine.Pass) error {
		live, resource := c.resource(s), c.resource(s)
		err := p.Get(ctx, live)
		if serves := err == nil && live.GetAnnotations()[commonv1.ServesAfterAnnotation] == ""; serves || c.Status.Upgrade != nil {
			return nil
		} else if client.IgnoreNotFound(err) != nil {
			return err
		}
		// A stale cache must not hold back again what has been let go.
		resource.SetResourceVersion(live.GetResourceVersion())
		resource.SetAnnotations(map[string]string{commonv1.ServesAfterAnnotation: strings.Join(s.StartsAfter, ", ")})
		return c.applyResource(ctx, p, s, resource)
	}
}

func (c *cloud) applyService(s service) func(context.Context, *engine.Pass) error {
	return func(ctx context.Context, p *engine.Pass) error {
		resource := c.resource(s)
		if err := c.applyResource(ctx, p, s, resource); err != nil {
			return err
		}
		if err := releaseHold(ctx, p, resource); err != nil {
			return err
		}
		c.applied[s.Name] = resource

		name := s.Kind + " " + resource.GetName()
		if ignored := steps.Condition(resource, commonv1.ConditionFieldsIgnored); ignored.Status == metav1.ConditionTrue {
			p.Ignore("part of "+s.field, ignored.Message)
		}
		if unknown := steps.Condition(resource, commonv1.ConditionOptionsUnknown); unknown.Status == metav1.ConditionTrue {
			p.Warn(unknown.Type, unknown.Reason, name+": "+unknown.Message)
		}
		if stalled := steps.Condition(resource, commonv1.ConditionStalled); stalled.Status == metav1.ConditionTrue {
			return engine.Blocked(stalled.Reason, "%s: %s", name, stalled.Message)
		}
		waiting := cmp.Or(awaitTrue(name, steps.Condition(resource, commonv1.ConditionReady)), c.awaitSecrets(name, resource))
		if paused := steps.Condition(resource, commonv1.ConditionPaused); paused.Reason == commonv1.ConditionPaused && waiting != nil {
			return engine.Blocked(paused.Reason, "%s is paused: %s", name, paused.Message)
		}
		if waiting == nil && laggard(resource) == "" {
			c.rolledOut[s.Name] = resource
		}
		return waiting
	}
}

// laggard names the condition of a part that a Ready service has not rolled out.
func laggard(resource *unstructured.Unstructured) string {
	for _, name := range []string{commonv1.ConditionPoolsReady, commonv1.ConditionCellsReady} {
		if condition := steps.Condition(resource, name); condition.Status != metav1.ConditionTrue && condition.Reason != steps.ReasonNotObserved {
			return name
		}
	}
	return ""
}

// awaitSecrets covers the changes that reach a service through a Secret, and leave its generation as it is.
func (c *cloud) awaitSecrets(name string, resource *unstructured.Unstructured) error {
	inUse := secretsInUse(resource)
	for _, secret := range slices.Sorted(maps.Keys(inUse)) {
		if digest, ours := c.published[secret]; ours && digest != inUse[secret] {
			return engine.Waiting("ChildNotReady", "%s has not rolled out Secret %s yet", name, secret)
		}
	}
	return nil
}

func secretsInUse(resource *unstructured.Unstructured) map[string]string {
	digests, _, _ := unstructured.NestedStringMap(resource.Object, "status", "secretsInUse")
	return digests
}

// awaitTrue waits for a child's condition, in the child's own words.
func awaitTrue(child string, condition metav1.Condition) error {
	switch {
	case condition.Status == metav1.ConditionTrue:
		return nil
	case condition.Message == "":
		return engine.Waiting("ChildNotReady", "%s: %s is not true", child, condition.Type)
	}
	return engine.Waiting("ChildNotReady", "%s: %s", child, condition.Message)
}

// observed is a service's resource as far as the ControlPlane reads it.
type observed struct {
	resource *unstructured.Unstructured
	status   commonv1.ServiceStatus
}

func (o observed) is(condition string) bool {
	return o.resource != nil && o.resource.GetDeletionTimestamp().IsZero() && steps.Condition(o.resource, condition).Status == metav1.ConditionTrue
}

// database is a digest of where the service has its schema. It is empty until the first migration is done.
func (o observed) database() string { return o.status.Completed[commonv1.CompletedDatabase] }

// observe finds no resource for a service that is not created yet, or whose CRD is missing.
func (c *cloud) observe(ctx context.Context, p *engine.Pass, s service) (observed, error) {
	children, err := p.Children(ctx, s.GroupVersionKind())
	if err != nil || len(children) == 0 {
		return observed{}, client.IgnoreNotFound(err)
	}
	var view struct {
		Status commonv1.ServiceStatus `json:"status"`
	}
	err = steps.Convert(&children[0], &view)
	return observed{&children[0], view.Status}, err
}
