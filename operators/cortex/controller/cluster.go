package controller

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
)

// +kubebuilder:rbac:groups="",resources=namespaces;serviceaccounts,verbs=get;list;watch;create
// +kubebuilder:rbac:groups="",resources=namespaces;serviceaccounts,resourceNames=c5c3-cortex,verbs=patch;delete
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=clusterroles;clusterrolebindings,verbs=get;list;watch;create
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=clusterroles;clusterrolebindings,resourceNames=c5c3-cortex,verbs=patch;delete

// The operator can grant only the rights that it has.
// +kubebuilder:rbac:groups=cortex.cloud,resources=knowledges;decisions;histories;deschedulings;reservations;committedresources,verbs=get;list;watch
// +kubebuilder:rbac:groups=cortex.cloud,resources=pipelines/status;datasources/status;decisions/status;histories/status,verbs=patch;update
// +kubebuilder:rbac:groups=cortex.cloud,resources=histories,verbs=create;delete
// +kubebuilder:rbac:groups=kvm.cloud.sap,resources=hypervisors,verbs=get;list;watch

const (
	// ownNamespace holds Cortex's pods. In the cloud's namespace, whoever may create a pod or a Secret could take their token.
	// There is one for the cluster, since each Cortex loads every Pipeline and deletes the History of servers that it does not know.
	ownNamespace = "c5c3-cortex"
	// identity names the service account, its role and their binding.
	identity = "c5c3-cortex"
)

func rights() []rbacv1.PolicyRule {
	rule := func(group, resources, verbs string) rbacv1.PolicyRule {
		return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: strings.Fields(resources), Verbs: strings.Fields(verbs)}
	}
	const read = "get list watch"
	return []rbacv1.PolicyRule{
		// Cortex reads its own Secrets through a cache of the whole cluster, which no setting narrows.
		rule("", "secrets", read),
		rule(upstreamAPI.Group, "pipelines datasources knowledges decisions histories deschedulings reservations committedresources", read),
		rule(upstreamAPI.Group, "pipelines/status datasources/status decisions/status histories/status", "patch update"),
		rule(upstreamAPI.Group, "histories", "create delete"),
		rule(hypervisorKind.Group, "hypervisors", read),
		rule("authentication.k8s.io", "tokenreviews", "create"), rule("authorization.k8s.io", "subjectaccessreviews", "create"),
		rule("events.k8s.io", "events", "create patch"),
	}
}

func (c *cortex) image() commonv1.Image {
	return c.Spec.Image.WithDefaults(upstreamRepository, upstreamTag)
}

func (c *cortex) checkImage(context.Context, *engine.Pass) error {
	image, prefixes := c.image(), c.settings.AllowedAgentImages()
	if image.Repository == upstreamRepository || c.settings.AllowsAgentImage(image.Reference()) {
		return nil
	}
	return engine.Blocked("ImageNotAllowed", "the image %s may not run as Cortex, which reads every Secret: use %s or one from %s, "+
		"or have the cluster's administrator add it to the operator's agentImages", image.Reference(), upstreamRepository, strings.Join(prefixes, ", "))
}

// enterCluster makes this resource the cluster's one Cortex, and gives its pods their rights.
func (c *cortex) enterCluster(ctx context.Context, p *engine.Pass) error {
	// Ensure and not Apply: of two resources that find it absent, only one can create it.
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name: ownNamespace, Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}}
	if err := p.Ensure(ctx, namespace); err != nil {
		return explainTaken(ctx, p, err)
	}
	global := metav1.ObjectMeta{Name: identity}
	for _, object := range []client.Object{
		&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: ownNamespace, Name: identity}},
		&rbacv1.ClusterRole{ObjectMeta: global, Rules: rights()},
		&rbacv1.ClusterRoleBinding{
			ObjectMeta: global, RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: identity},
			Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: ownNamespace, Name: identity}},
		},
	} {
		if err := p.Apply(ctx, object); err != nil {
			return err
		}
	}
	return nil
}

// explainTaken names the Cortex that has the namespace, since the engine's advice to delete it would be wrong.
func explainTaken(ctx context.Context, p *engine.Pass, cause error) error {
	if engine.OutcomeOf(cause).Reason != "NameTaken" {
		return cause
	}
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: ownNamespace}}
	if err := p.Read(ctx, namespace); err != nil {
		return err
	}
	if !namespace.DeletionTimestamp.IsZero() {
		return engine.Waiting("Terminating", "namespace %s is being deleted", ownNamespace)
	}
	if owner := namespace.Labels[engine.OwnerNameLabel]; owner != "" {
		return engine.Blocked("OnePerCluster", "Cortex %s in namespace %s already runs in this cluster, and two would act on each other's "+
			"Pipelines and Datasources: delete one of them", owner, namespace.Labels[engine.OwnerNamespaceLabel])
	}
	return engine.Blocked("NameTaken", "namespace %s is needed for Cortex's pods, and is someone else's: remove it", ownNamespace)
}

// leaveCluster deletes the children that no owner reference reaches. The namespace is last, as it lets the next Cortex in.
func leaveCluster(ctx context.Context, p *engine.Pass) error {
	for _, kind := range []schema.GroupVersionKind{
		pipelineKind, datasourceKind, rbacv1.SchemeGroupVersion.WithKind("ClusterRoleBinding"),
		rbacv1.SchemeGroupVersion.WithKind("ClusterRole"), corev1.SchemeGroupVersion.WithKind("Namespace"),
	} {
		if err := p.DeleteChildren(ctx, kind, func(client.Object) bool { return true }); err != nil {
			return err
		}
	}
	return nil
}
