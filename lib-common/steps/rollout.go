package steps

import (
	"context"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// RevisionAnnotation tells the pods of the desired template from older ones.
const RevisionAnnotation = "c5c3.io/revision"

// Deploy runs a component as a Deployment, with an autoscaler if asked for, and is done when it is rolled out.
func Deploy(ctx context.Context, p *engine.Pass, component workload.Component, scale commonv1.Workload) error {
	deployment := component.Deployment(scale.MinReplicas())
	if scale.Autoscaling != nil {
		if err := yieldReplicas(ctx, p, deployment); err != nil {
			return err
		}
		if err := p.Apply(ctx, component.Autoscaler(scale)); err != nil {
			return err
		}
	} else if err := removeAutoscaler(ctx, p, deployment.Name); err != nil {
		return err
	}
	if err := Protect(ctx, p, deployment, scale.MaxReplicas(), component.Selector()); err != nil {
		return err
	}
	if component.SameNode {
		if err := allowMove(ctx, p, component, deployment); err != nil {
			return err
		}
	}

	return rollOut(ctx, p, "Deployment", deployment, &deployment.Spec.Template, func() progress {
		status := deployment.Status
		state := progress{status.ObservedGeneration, *deployment.Spec.Replicas, status.UpdatedReplicas, status.AvailableReplicas, status.Replicas, ""}
		for _, condition := range status.Conditions {
			if condition.Type == appsv1.DeploymentReplicaFailure && condition.Status == corev1.ConditionTrue {
				state.refusal = condition.Message
			}
		}
		return state
	})
}

// Protect gives a workload with several pods a disruption budget of its own name.
func Protect(ctx context.Context, p *engine.Pass, owner client.Object, replicas int32, pods map[string]string) error {
	if replicas <= 1 {
		return nil
	}
	return p.Apply(ctx, workload.Budget(metav1.ObjectMeta{Namespace: owner.GetNamespace(), Name: owner.GetName()}, pods))
}

// allowMove stops the old pod first when the new one may need another node, to which the volume cannot follow while in use.
func allowMove(ctx context.Context, p *engine.Pass, component workload.Component, deployment *appsv1.Deployment) error {
	pods, err := engine.ChildrenOf[corev1.Pod](ctx, p, component.Selector())
	if slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return !maps.Equal(pod.Spec.NodeSelector, component.Pods.NodeSelector) }) {
		deployment.Spec.Strategy.RollingUpdate.MaxUnavailable = new(intstr.FromString("100%"))
	}
	return err
}

// yieldReplicas leaves the number of replicas to the autoscaler. Until that has written the field we repeat
// the live value, since a field that its only owner drops falls back to 1.
func yieldReplicas(ctx context.Context, p *engine.Pass, deployment *appsv1.Deployment) error {
	live := deployment.DeepCopy()
	if err := p.Get(ctx, live); err != nil {
		return client.IgnoreNotFound(err)
	}
	switch {
	case *live.Spec.Replicas == 0: // An autoscaler never leaves zero.
	case slices.ContainsFunc(live.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool { return entry.Subresource == "scale" }):
		deployment.Spec.Replicas = nil
	default:
		// Without the version, we could undo a first write that we have not seen.
		deployment.Spec.Replicas, deployment.ResourceVersion = live.Spec.Replicas, live.ResourceVersion
	}
	return nil
}

// removeAutoscaler cannot wait for pruning: the rollout would not finish while the two fight.
func removeAutoscaler(ctx context.Context, p *engine.Pass, name string) error {
	autoscalers, err := p.Children(ctx, AutoscalerKind)
	for i := range autoscalers {
		if autoscalers[i].GetName() == name {
			return p.Delete(ctx, &autoscalers[i])
		}
	}
	return err
}

// RollOutStatefulSet applies a StatefulSet, and is done when all its pods are current and ready.
func RollOutStatefulSet(ctx context.Context, p *engine.Pass, set *appsv1.StatefulSet) error {
	if err := Protect(ctx, p, set, *set.Spec.Replicas, set.Spec.Selector.MatchLabels); err != nil {
		return err
	}
	return rollOut(ctx, p, "StatefulSet", set, &set.Spec.Template, func() progress {
		status := set.Status
		return progress{status.ObservedGeneration, *set.Spec.Replicas, status.UpdatedReplicas, status.AvailableReplicas, status.Replicas, ""}
	})
}

// RollOutDaemonSet applies a DaemonSet, and is done when its pod on each of its nodes is current and ready.
func RollOutDaemonSet(ctx context.Context, p *engine.Pass, set *appsv1.DaemonSet) error {
	return rollOut(ctx, p, "DaemonSet", set, &set.Spec.Template, func() progress {
		status := set.Status
		return progress{status.ObservedGeneration, status.DesiredNumberScheduled, status.UpdatedNumberScheduled, status.NumberAvailable, status.CurrentNumberScheduled, ""}
	})
}

type progress struct {
	observedGeneration                 int64
	desired, updated, available, total int32
	refusal                            string
}

func rollOut(ctx context.Context, p *engine.Pass, kind string, object client.Object, template *corev1.PodTemplateSpec, observe func() progress) error {
	selector := maps.Clone(template.Labels)
	maps.Copy(template.Labels, p.Labels())
	revision := engine.Digest(template)
	metav1.SetMetaDataAnnotation(&template.ObjectMeta, RevisionAnnotation, revision)
	if err := p.Apply(ctx, object); err != nil {
		return err
	}

	pods, err := engine.ChildrenOf[corev1.Pod](ctx, p, selector)
	if err != nil {
		return err
	}
	pods = slices.DeleteFunc(pods, func(pod *corev1.Pod) bool {
		return pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded // evicted
	})
	current := slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool { return pod.Annotations[RevisionAnnotation] != revision })

	name, state := kind+" "+object.GetName(), observe()
	observed := state.observedGeneration >= object.GetGeneration()
	switch {
	case observed && state.updated == state.desired && state.available == state.desired && state.total == state.desired:
		// Until then their configuration is in use, and so are the credentials in it.
		if len(current) < len(pods) {
			return engine.Waiting("RollingOut", "%s: old pods are finishing their work", name)
		}
		return nil
	case observed && state.refusal != "":
		return engine.Blocked("PodRefused", "%s cannot create a pod: %s", name, state.refusal)
	}
	if err := diagnose(p, current); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	ready := slices.DeleteFunc(current, func(pod *corev1.Pod) bool { return !IsReady(pod) })
	return engine.Waiting("RollingOut", "%s: %d of %d up-to-date pods are ready", name, len(ready), state.desired)
}

// IsReady reports whether there is a pod, and it serves.
func IsReady(pod *corev1.Pod) bool {
	return pod != nil && pod.DeletionTimestamp.IsZero() && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}
