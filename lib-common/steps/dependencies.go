package steps

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
)

// +kubebuilder:rbac:groups=keystone.openstack.c5c3.io;placement.openstack.c5c3.io;glance.openstack.c5c3.io;neutron.openstack.c5c3.io;nova.openstack.c5c3.io;ovn.c5c3.io;cinder.openstack.c5c3.io;dataplane.openstack.c5c3.io;cortex.c5c3.io;tempest.openstack.c5c3.io;barbican.openstack.c5c3.io;swift.openstack.c5c3.io;heat.openstack.c5c3.io;designate.openstack.c5c3.io;octavia.openstack.c5c3.io;manila.openstack.c5c3.io;ironic.openstack.c5c3.io;magnum.openstack.c5c3.io;horizon.openstack.c5c3.io,resources=*,verbs=get;list;watch
// +kubebuilder:rbac:groups=ceilometer.openstack.c5c3.io;aodh.openstack.c5c3.io;cloudkitty.openstack.c5c3.io;mistral.openstack.c5c3.io;zaqar.openstack.c5c3.io;masakari.openstack.c5c3.io;blazar.openstack.c5c3.io;watcher.openstack.c5c3.io;cyborg.openstack.c5c3.io;vitrage.openstack.c5c3.io;trove.openstack.c5c3.io,resources=*,verbs=get;list;watch

// DependenciesStep is the name of the step from Dependencies.
const DependenciesStep = "dependencies"

// Dependencies is the step that honours spec.dependsOn.
func Dependencies(dependencies []commonv1.Dependency) engine.Step {
	return engine.Step{Name: DependenciesStep, Condition: "DependenciesReady", Run: func(ctx context.Context, p *engine.Pass) error {
		for i, dependency := range dependencies {
			if err := await(ctx, p, dependency); err != nil {
				return fmt.Errorf("spec.dependsOn[%d]: %w", i, err)
			}
		}
		return nil
	}}
}

func await(ctx context.Context, p *engine.Pass, dependency commonv1.Dependency) error {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(catalog.KindNamed(dependency.Kind))
	if dependency.APIVersion != "" {
		object.SetAPIVersion(dependency.APIVersion)
	}
	object.SetNamespace(p.Owner.GetNamespace())
	object.SetName(string(dependency.Name))

	switch err := p.Read(ctx, object); {
	case apierrors.IsNotFound(err):
		return engine.Waiting("DependencyMissing", "%s %s does not exist", dependency.Kind, dependency.Name)
	case apierrors.IsForbidden(err):
		p.RecheckAfter(30 * time.Second)
		return engine.Blocked("Forbidden", "the operator may not read %s %s: grant it get, list and watch", dependency.Kind, dependency.Name)
	case err != nil:
		return err
	}
	wanted := cmp.Or(dependency.Condition, commonv1.ConditionReady)
	if condition := Condition(object, wanted); condition.Status != metav1.ConditionTrue {
		// Its own message would make every step of its rollout a status write here.
		return engine.Waiting("DependencyNotReady", "%s %s is not %s", dependency.Kind, dependency.Name, wanted)
	}
	return nil
}

// ReasonNotObserved is the reason of a condition that an object does not have.
const ReasonNotObserved = "NotObserved"

// NotObserved is its message.
const NotObserved = "its operator has not reported on it yet"

// Condition returns a condition of any object. It is Unknown if it is absent or describes an older generation.
func Condition(object runtime.Object, conditionType string) metav1.Condition {
	var view struct {
		Metadata struct {
			Generation int64 `json:"generation"`
		} `json:"metadata"`
		Status struct {
			ObservedGeneration int64              `json:"observedGeneration"`
			Conditions         []metav1.Condition `json:"conditions"`
		} `json:"status"`
	}
	if Convert(object, &view) == nil {
		if condition := meta.FindStatusCondition(view.Status.Conditions, conditionType); condition != nil {
			// Some operators record no generation at all.
			observed := cmp.Or(condition.ObservedGeneration, view.Status.ObservedGeneration, view.Metadata.Generation)
			if observed == view.Metadata.Generation {
				return *condition
			}
		}
	}
	return metav1.Condition{
		Type: conditionType, Status: metav1.ConditionUnknown, Reason: ReasonNotObserved, Message: NotObserved,
	}
}

// Unstructured is an object of a kind whose Go types we do not link. spec is anything that encodes as a JSON object.
func Unstructured(kind schema.GroupVersionKind, meta metav1.ObjectMeta, spec any) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	text, err := json.Marshal(map[string]any{"apiVersion": kind.GroupVersion().String(), "kind": kind.Kind, "metadata": meta, "spec": spec})
	if err != nil {
		return nil, err
	}
	return object, object.UnmarshalJSON(text)
}

// Convert reads an object into any struct with matching JSON fields.
func Convert(object runtime.Object, into any) error {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		return err
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(content, into)
}
