package status

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/cli/internal/kube"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// operatorCauses looks at our operators of the cloud's resources, and at any other that a condition waits for.
func (s *search) operatorCauses(ctx context.Context) (causes []Cause) {
	ours := sync.OnceValues(func() ([]appsv1.Deployment, error) { return s.Deployments(ctx, kube.OurDeployments) })
	all := sync.OnceValues(func() ([]appsv1.Deployment, error) { return s.Deployments(ctx) })
	for _, operator := range kube.Operators() {
		used, awaited, lacksKind := s.need(operator)
		if !used && !awaited {
			continue
		}
		list := all
		if operator.IsOurs() {
			list = ours
		}
		deployments, err := list()
		deployment := operator.In(deployments)
		cause := Cause{Object: "Operator " + operator.Name, Reason: "OperatorMissing", depth: inOperator}
		switch {
		case lacksKind && deployment == nil:
			cause.Message = fmt.Sprintf("%s is not installed: the cluster has no kind %s", operator.Name, operator.Kinds[0])
		// With no operator of ours in sight, they run elsewhere or are hidden from this user.
		case err != nil || (deployment == nil && len(deployments) == 0) || (deployment != nil && deployment.Status.AvailableReplicas > 0):
			continue
		case deployment == nil:
			cause.Message = fmt.Sprintf("%s has no Deployment, so nothing acts on a %s", operator.Name, operator.Kinds[0])
		default:
			s.explainDown(ctx, &cause, deployment)
		}
		if !awaited && !lacksKind && s.root.state() != Ready {
			cause.depth = inOutside
		}
		s.adviseInstall(ctx, &cause, operator)
		causes = append(causes, cause)
	}
	return causes
}

// need says whether the operator serves one of the resources, and whether something waits for its answer or its CRD.
func (s *search) need(operator kube.Operator) (used, awaited, lacksKind bool) {
	for _, r := range s.resources() {
		if r.GroupVersionKind().Group == operator.Group {
			used, awaited = true, awaited || (!r.isObserved() && !r.isPaused())
		}
		for _, c := range r.status.Conditions {
			if !isFalse(c) {
				continue
			}
			for part := range strings.SplitSeq(c.Message, "; ") {
				lacksKind = lacksKind || (strings.Contains(part, "has no kind") && strings.Contains(part, " in "+operator.Group+"/"))
				isSilent := strings.HasSuffix(part, steps.NotObserved) || c.Reason == "ChildNotReady"
				awaited = awaited || (isSilent && !operator.IsOurs() && slices.ContainsFunc(operator.Kinds, func(kind string) bool { return strings.HasPrefix(part, kind+" ") }))
			}
		}
	}
	return used, awaited || lacksKind, lacksKind
}

func (s *search) explainDown(ctx context.Context, cause *Cause, deployment *appsv1.Deployment) {
	name := deployment.Namespace + "/" + deployment.Name
	cause.Reason, cause.Message = "OperatorDown", "Deployment "+name+" has no pod that is ready"
	cause.Advice = fmt.Sprintf("See why: kubectl describe -n %s deployment %s", deployment.Namespace, deployment.Name)
	if *deployment.Spec.Replicas == 0 {
		cause.Message = "Deployment " + name + " is scaled to zero"
		cause.Advice = fmt.Sprintf("kubectl scale -n %s deployment %s --replicas=1", deployment.Namespace, deployment.Name)
		return
	}
	var pods corev1.PodList
	_ = s.List(ctx, &pods, client.InNamespace(deployment.Namespace), client.MatchingLabels(deployment.Spec.Selector.MatchLabels)) // They only add detail.
	for i := range pods.Items {
		if own := s.podCause(ctx, &pods.Items[i]); own != nil {
			cause.Message, cause.Evidence, cause.Advice = cause.Message+": "+own.Message, own.Evidence, own.Advice
			return
		}
	}
}

func (s *search) adviseInstall(ctx context.Context, cause *Cause, operator kube.Operator) {
	installer := s.InstallerOf(ctx, operator)
	if installer != nil {
		cause.Evidence = append(cause.Evidence, installer.String())
	}
	switch {
	case cause.Advice != "":
	case installer != nil:
		cause.Advice = fmt.Sprintf("Correct what Flux reports, then: flux reconcile %s -n %s %s", strings.ToLower(installer.GetKind()), installer.GetNamespace(), installer.GetName())
	case operator.IsOurs():
		cause.Advice = "Install the chart " + operator.Name + ", or take what needs it out of the spec."
	default:
		cause.Advice = "Install " + operator.Name + ". c5c3ctl doctor lists all that a cloud needs."
	}
}
