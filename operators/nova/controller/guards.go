package controller

import (
	"context"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	novav1 "github.com/c5c3/c5c3/operators/nova/api/v1alpha1"
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=get;create;patch;delete

// guardNodes keeps a pod that cannot be evicted on each hypervisor until that is cordoned and empty.
// A drain passes over the agents, since they belong to DaemonSets.
func (c *cloud) guardNodes(ctx context.Context, p *engine.Pass, s *site) error {
	if s.There == nil {
		return nil
	}
	guard := c.hypervisorComponent("guard")
	guard.Pods, guard.Mounts, guard.Memory = commonv1.Pods{}, nil, "4Mi"
	guard.Pods.Tolerations, guard.Pods.PriorityClassName = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}, c.nova.Spec.Compute.PriorityClassName
	guard.Containers = []corev1.Container{{Command: []string{"sleep", "infinity"}}}

	var wanted []string
	if len(s.nodes) > 0 {
		prepared, err := s.Prepare(ctx, p, guard)
		if err != nil {
			return err
		}
		if wanted, err = c.postGuards(ctx, s, prepared); err != nil {
			return err
		}
	}
	pods, err := engine.ChildrenOf[corev1.Pod](ctx, s.There, guard.Selector())
	for _, pod := range pods {
		// A Pending pod can be evicted, so one from before an upgrade stays until its successor runs.
		isRelieved := !slices.ContainsFunc(pods, func(next *corev1.Pod) bool {
			return next.Spec.NodeName == pod.Spec.NodeName && next.Status.Phase != corev1.PodRunning && slices.Contains(wanted, next.Name)
		})
		// A node that has no room refuses each new one at once.
		isDead := pod.Status.Phase == corev1.PodFailed && time.Since(pod.CreationTimestamp.Time) > time.Minute
		if err == nil && (isDead || (!slices.Contains(wanted, pod.Name) && isRelieved)) {
			err = s.There.Delete(ctx, pod)
		}
	}
	return err
}

func (c *cloud) postGuards(ctx context.Context, s *site, guard workload.Component) (names []string, err error) {
	budget := &policyv1.PodDisruptionBudget{ObjectMeta: guard.ObjectMeta(), Spec: policyv1.PodDisruptionBudgetSpec{
		Selector: guard.LabelSelector(), MinAvailable: new(intstr.FromInt32(math.MaxInt32)),
	}}
	if err := s.There.Apply(ctx, budget); err != nil {
		return nil, err
	}
	for _, node := range s.nodes {
		if node.Spec.Unschedulable && c.hypervisor(node.Name).State == novav1.Empty {
			continue
		}
		pod := &corev1.Pod{ObjectMeta: guard.ObjectMeta(), Spec: guard.Job().Spec.Template.Spec}
		pod.Spec.NodeName, pod.Spec.RestartPolicy, pod.Spec.TerminationGracePeriodSeconds = node.Name, corev1.RestartPolicyAlways, new(int64(1))
		pod.Name += "-" + engine.Digest(pod.Spec, budget.UID)
		// kubectl drain gives up at once on a pod that has no controller.
		pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: steps.BudgetKind.GroupVersion().String(), Kind: steps.BudgetKind.Kind, Name: budget.Name, UID: budget.UID, Controller: new(true)}}
		if err := s.There.Ensure(ctx, pod); err != nil && engine.OutcomeOf(err).State != engine.StateWaiting {
			return nil, err
		}
		names = append(names, pod.Name)
	}
	return names, nil
}
