package agents

import (
	"cmp"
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
	// userPrefix starts one annotation for each resource that has agents in the namespace. Its value names the pool.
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
func (s *Site) claimNamespace(ctx context.Context) error {
	p, cloud := s.There, s.There.Owner.GetNamespace()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: Namespace(cloud)}}
	switch err := p.Read(ctx, namespace); {
	case apierrors.IsNotFound(err):
		namespace.Labels = map[string]string{forLabel: cloud, "pod-security.kubernetes.io/enforce": "privileged"}
		namespace.Annotations = map[string]string{createdAnnotation: "", userAnnotation(p): string(s.Name)}
		return p.Client().Create(ctx, namespace)
	case err != nil:
		return err
	case namespace.Labels[forLabel] != cloud:
		return engine.Blocked("NameTaken", "namespace %s is needed for privileged agents, and is someone else's: remove it, or label it %s=%s",
			namespace.Name, forLabel, cloud)
	case !namespace.DeletionTimestamp.IsZero():
		return engine.Waiting("Terminating", "namespace %s is being deleted", namespace.Name)
	case metav1.HasAnnotation(namespace.ObjectMeta, userAnnotation(p)):
		if other := namespace.Annotations[userAnnotation(p)]; other != string(s.Name) {
			return engine.Blocked("NameTaken", "its cluster already runs these agents for %s: use one cluster under one name only", cmp.Or(other, "the cloud's local nodes"))
		}
		return nil
	}
	patch := lockedPatch(namespace)
	metav1.SetMetaDataAnnotation(&namespace.ObjectMeta, userAnnotation(p), string(s.Name))
	return p.Client().Patch(ctx, namespace, patch)
}

// Teardown removes a resource's agents and their Secrets, which no owner reference reaches. before is done at each pool first.
// The last resource to leave a site removes the namespace. Guests and their disks stay on the nodes.
func (sites Sites) Teardown(before ...Work) []engine.Step {
	sites = slices.DeleteFunc(sites, func(s *Site) bool { return s.IsExternal() || (s.Name != "" && !s.entered) })
	list := append(sites.Enter(), sites.Each(engine.Step{Name: "leave"}, func(ctx context.Context, p *engine.Pass, s *Site) error {
		for i := 0; s.Name != "" && s.There != nil && i < len(before); i++ {
			if err := before[i](ctx, p, s); err != nil {
				return err
			}
		}
		return s.leave(ctx, p)
	})...)
	for i := range list {
		list[i].Optional = false
	}
	return list
}

func (s *Site) leave(ctx context.Context, p *engine.Pass) (err error) {
	if s.There != nil {
		err = s.releaseNamespace(ctx)
	}
	if err == nil {
		delete(p.Owner.CommonStatus().Completed, poolRecord+string(s.Name))
	}
	return err
}

// DeleteChildren deletes what the resource has of these kinds in the agents' namespace.
func (s *Site) DeleteChildren(ctx context.Context, kinds ...schema.GroupVersionKind) (err error) {
	for i := 0; err == nil && i < len(kinds); i++ {
		err = s.There.DeleteChildren(ctx, kinds[i], func(child client.Object) bool {
			return child.GetNamespace() == Namespace(s.There.Owner.GetNamespace()) && !engine.IsData(child)
		})
	}
	return err
}

func (s *Site) releaseNamespace(ctx context.Context) error {
	p := s.There
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: Namespace(p.Owner.GetNamespace())}}
	// An operator that may not read it has never joined it.
	if err := p.Read(ctx, namespace); apierrors.IsForbidden(err) {
		return nil
	} else if err != nil || namespace.Labels[forLabel] != p.Owner.GetNamespace() {
		return client.IgnoreNotFound(err)
	}
	if site, joined := namespace.Annotations[userAnnotation(p)]; joined && site != string(s.Name) {
		return nil // The same cluster under another name.
	}
	if err := s.DeleteChildren(ctx, append(s.Kinds, steps.DaemonSetKind, steps.SecretKind)...); err != nil {
		return err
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
