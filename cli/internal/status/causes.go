package status

import (
	"cmp"
	"context"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/cli/internal/kube"
	"github.com/c5c3/c5c3/cli/internal/redact"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
)

// search looks for the causes of one moment.
type search struct {
	*kube.Cluster
	root     resource
	services []resource

	pods []corev1.Pod
	// These are read when they are first needed.
	events   map[string][]corev1.Event
	redactor *redact.Redactor
}

func (s *search) resources() []resource { return append([]resource{s.root}, s.services...) }

func (s *search) causes(ctx context.Context) ([]Cause, error) {
	for _, namespace := range s.Namespaces() {
		var pods corev1.PodList
		if err := s.List(ctx, &pods, client.InNamespace(namespace)); err != nil && !apierrors.IsForbidden(err) {
			return nil, err
		}
		s.pods = append(s.pods, pods.Items...)
	}
	stores, err := s.storeCauses(ctx)
	if err != nil {
		return nil, err
	}
	causes := slices.Concat(s.operatorCauses(ctx), stores)
	for _, r := range s.resources() {
		causes = append(causes, s.resourceCauses(ctx, r)...)
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Compare(a.depth, b.depth) })

	var kept []Cause
	for _, cause := range causes {
		if !slices.ContainsFunc(kept, func(other Cause) bool { return other.Object == cause.Object && other.Reason == cause.Reason }) {
			kept = append(kept, cause)
		}
	}
	return kept, nil
}

// resourceCauses prefers a pod's own account to the condition that reports it.
func (s *search) resourceCauses(ctx context.Context, r resource) (causes []Cause) {
	if r.isPaused() {
		cause := Cause{Object: r.String(), Reason: "Paused", Message: "nothing of " + r.String() + " is changed or repaired while it is paused", Advice: advice["Paused"], depth: inOptional}
		if !r.isObserved() || !s.root.is(commonv1.ConditionReady) {
			cause.depth = inResource
		}
		return append([]Cause{cause}, s.stoppedWorkloads(ctx, r)...)
	}
	conditions := r.own(s.services)
	stalled := meta.FindStatusCondition(r.status.Conditions, commonv1.ConditionStalled)
	if ready := meta.FindStatusCondition(r.status.Conditions, commonv1.ConditionReady); stalled != nil {
		conditions = append(conditions, metav1.Condition{Status: metav1.ConditionFalse, Reason: stalled.Reason, Message: stalled.Message})
	} else if ready != nil && !slices.ContainsFunc(r.own(nil), isFalse) {
		conditions = append(conditions, *ready) // Not every step has a condition.
	}
	if !slices.ContainsFunc(conditions, isFalse) {
		return nil
	}

	for _, pod := range s.podsOf(r) {
		if cause := s.podCause(ctx, pod); cause != nil && !slices.ContainsFunc(causes, cause.isLike) {
			causes = append(causes, *cause)
		}
	}
	explained := len(causes) > 0
	var seen []string
	for _, c := range conditions {
		repeats := slices.Contains(seen, c.Reason) && c.Type == "" || slices.ContainsFunc(s.services, func(service resource) bool {
			return r.Unstructured == s.root.Unstructured && strings.HasPrefix(c.Message, service.String()) && !strings.Contains(c.Message, "was refused")
		})
		if seen = append(seen, c.Reason); !isFalse(c) || repeats || (explained && slices.Contains(aboutPods, c.Reason)) {
			continue
		}
		cause := Cause{Object: r.String(), Reason: c.Reason, Message: c.Message, Advice: advice[c.Reason], depth: inProgress}
		switch {
		case stalled != nil && strings.Contains(stalled.Message, firstPart(c.Message)):
			cause.depth, cause.Advice = inResource, cmp.Or(cause.Advice, "Do what the message says. The operator then goes on by itself.")
		case cause.Advice != "" && (isOld(c.LastTransitionTime) || c.Reason == "DatabaseUnreachable" && r.status.Release != ""):
			cause.depth = inOutside
		case r.is(commonv1.ConditionReady):
			cause.depth, cause.Advice = inBackground, ""
		default:
			cause.Advice = ""
		}
		causes = append(causes, cause)
	}
	for i := range causes {
		if s.root.is(commonv1.ConditionReady) {
			causes[i].depth = max(causes[i].depth, inOptional)
		}
	}
	return causes
}

func firstPart(message string) string {
	part, _, _ := strings.Cut(message, "; ")
	return part
}

func isFalse(c metav1.Condition) bool { return c.Status == metav1.ConditionFalse }

// isLike is true of the replicas of one workload, and of a Job's attempts.
func (c *Cause) isLike(other Cause) bool {
	stem := func(pod string) string { return pod[:max(0, strings.LastIndex(pod, "-"))] }
	return c.Reason == other.Reason && stem(c.Object) == stem(other.Object)
}

// aboutPods are the reasons with which operators pass on what a pod says.
var aboutPods = []string{"RollingOut", "JobRunning", "JobFailed", "Unschedulable", "ImageUnavailable", "PodMisconfigured", "PodCrashing"}

// podsOf lists the newest first. It leaves out the failed pods of Jobs that no condition names, which are history.
func (s *search) podsOf(r resource) (pods []*corev1.Pod) {
	for i := range s.pods {
		pod, labels := &s.pods[i], s.pods[i].Labels
		if labels[engine.OwnerKindLabel] != r.GetKind() || labels[engine.OwnerNameLabel] != r.GetName() {
			continue
		}
		job := labels["job-name"]
		if pod.Status.Phase != corev1.PodFailed || (job != "" && slices.ContainsFunc(r.status.Conditions, func(c metav1.Condition) bool {
			return isFalse(c) && strings.Contains(c.Message, job)
		})) {
			pods = append(pods, pod)
		}
	}
	slices.SortStableFunc(pods, func(a, b *corev1.Pod) int { return b.CreationTimestamp.Compare(a.CreationTimestamp.Time) })
	return pods
}

// stoppedWorkloads finds what someone has scaled to zero, which only a pause lets last.
func (s *search) stoppedWorkloads(ctx context.Context, r resource) (causes []Cause) {
	deployments, _ := s.Deployments(ctx, client.InNamespace(r.GetNamespace()), kube.OwnedBy(r.GetKind(), r)) // The pause is reported anyway.
	for _, d := range deployments {
		if *d.Spec.Replicas == 0 {
			causes = append(causes, Cause{
				Object: "Deployment " + d.Name, Reason: "Stopped", Message: d.Name + " is scaled to zero, and " + r.String() + " is paused",
				Advice: advice["Paused"], depth: inStore,
			})
		}
	}
	return causes
}

// storeCauses looks at the database, the broker, the cache and OVN's databases, on which everything else stands.
func (s *search) storeCauses(ctx context.Context) (causes []Cause, err error) {
	var sets appsv1.StatefulSetList
	if err := s.List(ctx, &sets, client.InNamespace(s.root.GetNamespace())); err != nil && !apierrors.IsForbidden(err) {
		return nil, err
	}
	for _, set := range sets.Items {
		store, ours := strings.CutPrefix(set.Name, s.root.GetName()+"-")
		name := storeNames[store]
		if !ours || name == "" {
			continue
		}
		if *set.Spec.Replicas == 0 {
			causes = append(causes, Cause{
				Object: "StatefulSet " + set.Name, Reason: "Stopped", Message: name + " is scaled to zero",
				Advice: "Its operator would scale it up again: resume that, or start it.", depth: inStore,
			})
		}
		for i := range s.pods {
			if !metav1.IsControlledBy(&s.pods[i], &set) {
				continue
			}
			if cause := s.podCause(ctx, &s.pods[i]); cause != nil {
				if cause.Message = name + ": " + cause.Message; set.Status.ReadyReplicas == 0 {
					cause.depth = inStore
				} else {
					cause.depth = inOptional
				}
				causes = append(causes, *cause)
				break
			}
		}
	}
	return causes, nil
}

var storeNames = map[string]string{
	"mariadb": "the database", "maxscale": "the database's proxy", "rabbitmq-server": "the message broker", "memcached": "the cache",
	"ovn-nb": "OVN's northbound database", "ovn-sb": "OVN's southbound database",
}

// advice is for the reasons whose message does not itself say what to do.
var advice = map[string]string{
	"Paused":              "If the work that needed the pause is over: c5c3ctl resume",
	"SecretMissing":       "Create the Secret, or correct the field that names it.",
	"SecretKeyMissing":    "Add the key to the Secret.",
	"SecretKeyInvalid":    "Correct the Secret.",
	"ConfigMapMissing":    "Create the ConfigMap, or correct the field that names it.",
	"InvalidSpec":         "Change the field. c5c3ctl validate finds most such mistakes before they are applied.",
	"PodRefused":          "Raise the quota, or change the policy, that the message quotes.",
	"ImageNotAllowed":     "Use an image from a prefix in the operator's chart value agentImages, or add one there.",
	"DatabaseRefused":     "Correct the login in the Secret, or the user's rights on the server.",
	"DatabaseUnreachable": "Check that the server runs, and that no NetworkPolicy or firewall keeps the operator from it.",
	"Unreachable":         "Check that the server runs, and that no NetworkPolicy or firewall keeps the operator from it.",
	"OVNUnreachable":      "Look at the OVNCluster's pods.",
	"HostDown":            "Read the log of that node's nova-compute pod.",
	"HostNotMapped":       "Read the log of that node's nova-compute pod.",
	"BackendDown":         "Read the log of that back end's pod.",
	"Failed":              "The operator tries again. If this lasts, read its log.",
	"TestsFailed":         "c5c3ctl test runs them again.",
	"DataLost":            "Restore it from a backup. Nothing is created in its place.",
}
