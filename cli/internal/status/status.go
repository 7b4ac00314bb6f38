// Package status says how a cloud is, and why.
package status

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/c5c3/c5c3/cli/internal/kube"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/steps"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// State is how a part of a cloud is.
type State string

// The states.
const (
	Ready   State = "Ready"
	Waiting State = "Waiting"
	Failing State = "Failing"
	Paused  State = "Paused"
)

// Report describes a ControlPlane, or a service that runs alone.
type Report struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	State     State  `json:"state"`
	Summary   string `json:"summary,omitempty"`
	// Causes come with the deepest first.
	Causes   []Cause  `json:"causes,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	Parts    []Part   `json:"parts"`
}

// Part is a service, or one condition of a resource.
type Part struct {
	Name    string `json:"name"`
	State   State  `json:"state"`
	Message string `json:"message,omitempty"`
	Parts   []Part `json:"parts,omitempty"`
}

// Cause is one reason why something is not ready.
type Cause struct {
	// Object is where it shows, as in "Pod cloud-nova-api-0".
	Object  string `json:"object"`
	Reason  string `json:"reason"`
	Message string `json:"message"`
	// Evidence is lines of a log, or what another object says.
	Evidence []string `json:"evidence,omitempty"`
	// Advice is empty if only waiting is needed.
	Advice string `json:"advice,omitempty"`

	depth depth
}

// depth orders causes by what can follow from what.
type depth int

const (
	inOperator depth = iota
	inStore
	inResource
	inPod
	inOutside
	inOptional
	inProgress
	// inBackground is the progress of a resource that is Ready without it.
	inBackground
)

// resource is one of ours, with the part of its status that they all have.
type resource struct {
	*unstructured.Unstructured
	status commonv1.ServiceStatus
}

func newResource(object *unstructured.Unstructured) resource {
	var view struct {
		Status commonv1.ServiceStatus `json:"status"`
	}
	_ = steps.Convert(object, &view) // The CRD has checked it.
	return resource{object, view.Status}
}

func (r resource) String() string { return r.GetKind() + " " + r.GetName() }

func (r resource) is(condition string) bool {
	return steps.Condition(r.Unstructured, condition).Status == metav1.ConditionTrue
}

func (r resource) isPaused() bool { return r.GetAnnotations()[commonv1.PausedAnnotation] == "true" }

func (r resource) isObserved() bool { return r.status.ObservedGeneration == r.GetGeneration() }

func (r resource) state() State {
	switch {
	case r.isPaused():
		return Paused
	case r.is(commonv1.ConditionStalled):
		return Failing
	case r.is(commonv1.ConditionReady) && r.GetDeletionTimestamp().IsZero():
		return Ready
	}
	return Waiting
}

var (
	warnings  = []string{commonv1.ConditionFieldsIgnored, commonv1.ConditionOptionsUnknown}
	summaries = append([]string{commonv1.ConditionReady, commonv1.ConditionStalled, commonv1.ConditionPaused}, warnings...)
)

// own lists the conditions of the resource's own work, and leaves out those that repeat a service's.
func (r resource) own(services []resource) []metav1.Condition {
	return slices.DeleteFunc(slices.Clone(r.status.Conditions), func(c metav1.Condition) bool {
		return slices.Contains(summaries, c.Type) || slices.ContainsFunc(services, func(s resource) bool {
			repeats := c.Status != metav1.ConditionFalse || strings.HasPrefix(c.Message, s.String())
			return repeats && strings.Contains(strings.ToLower(s.GetKind()), strings.ToLower(strings.TrimSuffix(c.Type, "Ready")))
		})
	})
}

// Of describes a resource as it is now.
func Of(ctx context.Context, cluster *kube.Cluster, object *unstructured.Unstructured) (*Report, error) {
	root := newResource(object)
	var services []resource
	if root.GroupVersionKind() == kube.ControlPlaneKind {
		found, err := cluster.Services(ctx, object)
		if err != nil {
			return nil, err
		}
		for _, service := range found {
			services = append(services, newResource(service))
		}
	}

	report := &Report{Kind: root.GetKind(), Namespace: root.GetNamespace(), Name: root.GetName(), State: root.state(), Summary: summarise(root)}
	report.Parts = partsOf(root, services)
	for _, s := range services {
		report.Parts = append(report.Parts, Part{Name: s.GetKind(), State: s.state(), Message: summarise(s), Parts: partsOf(s, nil)})
	}
	for _, name := range warnings {
		if warning := meta.FindStatusCondition(root.status.Conditions, name); warning != nil {
			report.Warnings = append(report.Warnings, warning.Message)
		}
	}

	search := &search{Cluster: cluster, root: root, services: services, events: map[string][]corev1.Event{}}
	var err error
	if report.Causes, err = search.causes(ctx); err != nil {
		return nil, err
	}
	// The operators' last word is stale if they are gone, and comes a moment after a fault.
	if len(report.Causes) > 0 && report.State != Paused {
		if deepest := report.Causes[0].depth; deepest <= inStore || (deepest <= inOutside && report.State == Waiting) {
			report.State = Failing
		}
	}
	return report, nil
}

func partsOf(r resource, services []resource) (parts []Part) {
	stalled := meta.FindStatusCondition(r.status.Conditions, commonv1.ConditionStalled)
	for _, c := range r.own(services) {
		if c.Status == metav1.ConditionUnknown && !strings.HasSuffix(c.Type, "Ready") {
			continue // Upkeep, such as a rotation, whose turn comes after the rest.
		}
		part := Part{Name: cmp.Or(strings.TrimSuffix(c.Type, "Ready"), c.Type), State: Ready}
		if c.Status != metav1.ConditionTrue {
			if part.State, part.Message = Waiting, c.Message; stalled != nil && stalled.Reason == c.Reason {
				part.State = Failing
			}
		}
		parts = append(parts, part)
	}
	return parts
}

func summarise(r resource) string {
	var facts []string
	if !r.GetDeletionTimestamp().IsZero() {
		facts = append(facts, "being deleted")
	}
	var plane c5c3v1.ControlPlane
	if r.GroupVersionKind() == kube.ControlPlaneKind && steps.Convert(r.Unstructured, &plane) == nil && plane.Status.ReadyServices != "" {
		facts = append(facts, plane.Status.ReadyServices+" services ready")
	}
	if upgrade := r.status.Upgrade; upgrade != nil {
		facts = append(facts, fmt.Sprintf("upgrading from %s to %s: %s, %s done", upgrade.From, upgrade.To, upgrade.Phase, upgrade.Progress))
	} else if r.status.Release != "" {
		facts = append(facts, string(r.status.Release))
	}
	return strings.Join(facts, ", ")
}
