package agents

import (
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// +kubebuilder:rbac:groups="",resources=namespaces,verbs=get;list;watch;create;patch;delete

const (
	// forLabel names the cloud's namespace. A namespace without it is someone else's.
	forLabel = "c5c3.io/agents-for"
	// createdAnnotation tells our own namespace from one that an administrator has lent us.
	createdAnnotation = "c5c3.io/created"
	// userPrefix starts one annotation for each resource that has agents in the namespace.
	userPrefix = "agents.c5c3.io/"
)

// Namespace is where the agents of the resources in a cloud's namespace run.
func Namespace(cloud string) string {
	const suffix = "-agents"
	if len(cloud+suffix) > validation.DNS1123LabelMaxLength {
		digest := "-" + engine.Digest(cloud)
		cloud = cloud[:validation.DNS1123LabelMaxLength-len(digest+suffix)] + digest
	}
	return cloud + suffix
}

func userAnnotation(p *engine.Pass) string {
	return userPrefix + strings.ToLower(p.Labels()[engine.OwnerKindLabel]) + "." + p.Owner.GetName()
}

// claimNamespace creates the namespace, or joins the resources that share it.
func claimNamespace(ctx context.Context, p *engine.Pass) error {
	cloud := p.Owner.GetNamespace()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: Namespace(cloud)}}
	switch err := p.Read(ctx, namespace); {
	case apierrors.IsNotFound(err):
		namespace.Labels = map[string]string{forLabel: cloud, "pod-security.kubernetes.io/enforce": "privileged"}
		namespace.Annotations = map[string]string{createdAnnotation: "", userAnnotation(p): ""}
		return p.Client().Create(ctx, namespace)
	case err != nil:
		return err
	case namespace.Labels[forLabel] != cloud:
		return engine.Blocked("NameTaken", "namespace %s is needed for privileged agents, and is someone else's: remove it, or label it %s=%s",
			namespace.Name, forLabel, cloud)
	case !namespace.DeletionTimestamp.IsZero():
		return engine.Waiting("Terminating", "namespace %s is being deleted", namespace.Name)
	case metav1.HasAnnotation(namespace.ObjectMeta, userAnnotation(p)):
		return nil
	}
	patch := lockedPatch(namespace)
	metav1.SetMetaDataAnnotation(&namespace.ObjectMeta, userAnnotation(p), "")
	return p.Client().Patch(ctx, namespace, patch)
}

// Teardown removes a resource's agents and their Secrets, which no owner reference reaches.
// The last resource to leave removes the namespace. Guests and their disks stay on the nodes.
func Teardown[T engine.Resource](T) []engine.Step {
	return []engine.Step{
		{Name: "remove-agents", Run: removeAgents},
		{Name: "release-namespace", After: []string{"remove-agents"}, Run: releaseNamespace},
	}
}

func removeAgents(ctx context.Context, p *engine.Pass) error {
	for _, kind := range []schema.GroupVersionKind{steps.DaemonSetKind, steps.SecretKind} {
		if err := p.DeleteChildren(ctx, kind, func(child client.Object) bool { return child.GetNamespace() != p.Owner.GetNamespace() }); err != nil {
			return err
		}
	}
	return nil
}

func releaseNamespace(ctx context.Context, p *engine.Pass) error {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: Namespace(p.Owner.GetNamespace())}}
	// An operator that may not read it has never joined it.
	if err := p.Read(ctx, namespace); apierrors.IsForbidden(err) {
		return nil
	} else if err != nil || namespace.Labels[forLabel] != p.Owner.GetNamespace() {
		return client.IgnoreNotFound(err)
	}
	patch := lockedPatch(namespace)
	delete(namespace.Annotations, userAnnotation(p))
	if err := p.Client().Patch(ctx, namespace, patch); err != nil {
		return client.IgnoreNotFound(err)
	}
	used := slices.ContainsFunc(slices.Collect(maps.Keys(namespace.Annotations)), func(key string) bool { return strings.HasPrefix(key, userPrefix) })
	if used || !metav1.HasAnnotation(namespace.ObjectMeta, createdAnnotation) {
		return nil
	}
	return p.DeleteUnchanged(ctx, namespace)
}

func lockedPatch(namespace *corev1.Namespace) client.Patch {
	return client.MergeFromWithOptions(namespace.DeepCopy(), client.MergeFromWithOptimisticLock{})
}
