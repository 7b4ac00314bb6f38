// Package steps holds the pieces of work that operators share. Each takes the pass and answers as a step does,
// so it can be a step of its own or part of one, any number of times.
package steps

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// +kubebuilder:rbac:groups="",resources=secrets;services,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups="",resources=pods,verbs=list;watch
// +kubebuilder:rbac:groups=policy,resources=poddisruptionbudgets,verbs=get;list;watch;create;patch;delete

// Kinds of children, for a controller's Prunes.
var (
	SecretKind        = corev1.SchemeGroupVersion.WithKind("Secret")
	ServiceKind       = corev1.SchemeGroupVersion.WithKind("Service")
	PodKind           = corev1.SchemeGroupVersion.WithKind("Pod")
	DeploymentKind    = appsv1.SchemeGroupVersion.WithKind("Deployment")
	StatefulSetKind   = appsv1.SchemeGroupVersion.WithKind("StatefulSet")
	DaemonSetKind     = appsv1.SchemeGroupVersion.WithKind("DaemonSet")
	JobKind           = batchv1.SchemeGroupVersion.WithKind("Job")
	NetworkPolicyKind = networkingv1.SchemeGroupVersion.WithKind("NetworkPolicy")
	BudgetKind        = policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget")
	AutoscalerKind    = autoscalingv2.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler")
)

// Kinds lists the kinds that these steps make for a Deployment, followed by more.
func Kinds(more ...schema.GroupVersionKind) []schema.GroupVersionKind {
	return append([]schema.GroupVersionKind{SecretKind, ServiceKind, DeploymentKind, AutoscalerKind, BudgetKind, NetworkPolicyKind}, more...)
}
