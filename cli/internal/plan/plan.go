package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/c5c3/c5c3/cli/internal/kube"
	"github.com/c5c3/c5c3/cli/internal/redact"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// Plan is what would happen if every pod started and every Job succeeded.
type Plan struct {
	Objects []Change `json:"objects"`
	Config  []Diff   `json:"config"`
	// Restarts and Jobs come in an order in which they could happen.
	Restarts []Restart `json:"restarts"`
	Jobs     []Job     `json:"jobs"`
	Risks    []string  `json:"risks"`
	// Stalls are where an operator would wait for a person.
	Stalls []string `json:"stalls"`
	// Notes say what the plan cannot tell.
	Notes []string `json:"notes"`
}

// Object names one.
type Object struct {
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

func (k key) object() Object { return Object{k.kind.Group, k.kind.Kind, k.Namespace, k.Name} }

// Action is what becomes of an object.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Delete Action = "delete"
)

// Change is one object's.
type Change struct {
	Action Action `json:"action"`
	Object
	// Fields describes an update.
	Fields []string `json:"fields,omitempty"`
}

// Restart is the replacing of a workload's pods.
type Restart struct {
	Object
	Times int `json:"times"`
}

// Job is one that runs, such as a migration.
type Job struct {
	Object
	Image string `json:"image"`
}

// journal holds what only the order of the writes can tell.
type journal struct {
	written  map[*overlay]map[key]bool
	restarts []Restart
	jobs     []Job
	risks    []string
}

func (j *journal) risk(text string) {
	if !slices.Contains(j.risks, text) {
		j.risks = append(j.risks, text)
	}
}

func (j *journal) record(o *overlay, before, after *unstructured.Unstructured) {
	object := cmp.Or(after, before)
	k := keyOf(object)
	if j.written == nil {
		j.written = map[*overlay]map[key]bool{}
	}
	if j.written[o] == nil {
		j.written[o] = map[key]bool{}
	}
	j.written[o][k] = true

	switch {
	case k.kind == steps.JobKind && before == nil:
		j.jobs = append(j.jobs, Job{k.object(), workloadOf(after).Spec.Template.Spec.Containers[0].Image})
	case isWorkload(object) && before != nil && after != nil && o.original[k] != nil && workloadOf(before).revision() != workloadOf(after).revision():
		if i := slices.IndexFunc(j.restarts, func(r Restart) bool { return r.Object == k.object() }); i >= 0 {
			j.restarts[i].Times++
		} else {
			j.restarts = append(j.restarts, Restart{k.object(), 1})
		}
	case k.kind == podKind && before == nil && hasForerunner(o, after):
		if restart := (Restart{Object{"", podKind.Kind, k.Namespace, metav1.GetControllerOf(after).Name}, 1}); !slices.Contains(j.restarts, restart) {
			j.restarts = append(j.restarts, restart)
		}
	case after == nil && o.original[k] != nil && holdsData(before):
		j.risk(k.String() + " is deleted")
	}
}

// hasForerunner is for the pods that an operator itself keeps on nodes, and replaces under another name.
func hasForerunner(o *overlay, pod *unstructured.Unstructured) bool {
	owner := metav1.GetControllerOf(pod)
	for k, other := range o.original {
		if owner != nil && other != nil && k.kind == podKind && text(other, "spec", "nodeName") == text(pod, "spec", "nodeName") &&
			slices.ContainsFunc(other.GetOwnerReferences(), func(r metav1.OwnerReference) bool { return r.UID == owner.UID }) {
			return true
		}
	}
	return false
}

func holdsData(object *unstructured.Unstructured) bool {
	switch object.GroupVersionKind().Kind {
	case steps.ClaimKind.Kind:
		return text(object, "spec", "volumeName") != ""
	case steps.SecretKind.Kind:
		return engine.IsData(object)
	}
	return slices.Contains([]string{"MariaDB", "RabbitmqCluster", "CephBlockPool"}, object.GetKind())
}

func (r *rehearsal) plan(redactor *redact.Redactor) *Plan {
	plan := &Plan{
		Objects: []Change{}, Config: []Diff{}, Stalls: []string{}, Notes: []string{},
		Restarts: append([]Restart{}, r.restarts...), Jobs: append([]Job{}, r.jobs...), Risks: append([]string{}, r.risks...),
	}
	r.learnSecrets(redactor)
	for o, written := range r.written {
		for _, k := range slices.SortedFunc(maps.Keys(written), compareKeys) {
			plan.add(o, k, redactor)
		}
	}
	slices.SortStableFunc(plan.Objects, func(a, b Change) int { return cmp.Compare(a.Action, b.Action) })

	for _, resource := range r.resources() {
		k := keyOf(resource)
		ready, stalled := steps.Condition(resource, commonv1.ConditionReady), steps.Condition(resource, commonv1.ConditionStalled)
		switch {
		case r.absent[k.kind] != "":
			plan.Stalls = append(plan.Stalls, fmt.Sprintf("%s: %s is not installed", k, r.absent[k.kind]))
		case resource.GetAnnotations()[commonv1.PausedAnnotation] == "true":
			plan.Notes = append(plan.Notes, k.String()+" is paused, so the plan leaves out what its resuming would do.")
		case stalled.Status == metav1.ConditionTrue:
			plan.Stalls = append(plan.Stalls, k.String()+": "+redactor.Text(stalled.Message))
		case ready.Status != metav1.ConditionTrue:
			plan.Notes = append(plan.Notes, fmt.Sprintf("The plan of %s ends early: %s", k, redactor.Text(ready.Message)))
		}
		if pools := steps.Condition(resource, commonv1.ConditionPoolsReady); pools.Status == metav1.ConditionFalse && k.kind == kube.ControlPlaneKind {
			plan.Notes = append(plan.Notes, "The plan may lack a pool: "+redactor.Text(pools.Message))
		}
	}
	return plan
}

func (r *rehearsal) learnSecrets(redactor *redact.Redactor) {
	for o := range r.overlays {
		for _, objects := range []map[key]*unstructured.Unstructured{o.original, o.objects} {
			for k, object := range objects {
				var secret corev1.Secret
				if object != nil && k.kind == steps.SecretKind && steps.Convert(object, &secret) == nil {
					redactor.LearnSecret(&secret)
				} else if object != nil && r.controllers[k.kind] != nil {
					redactor.Object(object.Object)
				}
			}
		}
	}
}

// add describes what an object's writes come to. Jobs and rendered files have lists of their own.
func (plan *Plan) add(o *overlay, k key, redactor *redact.Redactor) {
	before, after := o.original[k], o.objects[k]
	object := cmp.Or(after, before)
	if object == nil || k.kind == steps.JobKind || k.kind == podKind || isRendered(object) {
		return
	}
	change := Change{Action: Update, Object: k.object()}
	switch {
	case before == nil:
		change.Action = Create
	case after == nil:
		change.Action = Delete
	default:
		if change.Fields = changedFields(before, after, redactor); len(change.Fields) == 0 {
			return
		}
		if isWorkload(object) {
			plan.addDiffs(o, before, after, redactor)
		} else if slices.Contains([]string{"MariaDB", "MaxScale", "RabbitmqCluster", "Valkey"}, k.kind.Kind) && !equality.Semantic.DeepEqual(before.Object["spec"], after.Object["spec"]) {
			plan.Notes = append(plan.Notes, k.String()+" changes, and its own operator decides whether its pods restart.")
		}
	}
	plan.Objects = append(plan.Objects, change)
}
