package integration

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/c5c3/c5c3/lib-common/testenv"
)

func mariadbKind(kind string) schema.GroupVersionKind {
	return testenv.Kind("k8s.mariadb.com/v1alpha1", kind)
}

func korcKind(kind string) schema.GroupVersionKind {
	return testenv.Kind("openstack.k-orc.cloud/v1alpha1", kind)
}

var (
	rabbitmqKind  = testenv.Kind("rabbitmq.com/v1beta1", "RabbitmqCluster")
	maxScaleKind  = mariadbKind("MaxScale")
	upstreamKinds = []schema.GroupVersionKind{
		mariadbKind("MariaDB"), mariadbKind("Database"), mariadbKind("User"), mariadbKind("Grant"), rabbitmqKind,
		korcKind("Domain"), korcKind("Role"), korcKind("Project"), korcKind("User"),
		korcKind("Service"), korcKind("Endpoint"), korcKind("ApplicationCredential"),
	}
)

// simulateUpstream reports on each upstream object as its operator would.
func (s *site) simulateUpstream() error {
	mgr, err := manager.New(s.Config, testenv.ManagerOptions())
	if err != nil {
		return err
	}
	changed := predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{})
	for _, kind := range append(upstreamKinds, maxScaleKind) {
		err = errors.Join(err, builder.ControllerManagedBy(mgr).For(empty(kind), builder.WithPredicates(changed)).
			Complete(reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
				object := empty(kind)
				err := s.Client.Get(ctx, request.NamespacedName, object)
				if err == nil {
					err = s.actOn(ctx, object)
				}
				return reconcile.Result{}, client.IgnoreNotFound(err)
			})))
	}
	err = errors.Join(err, builder.ControllerManagedBy(mgr).For(&corev1.Secret{}).
		Complete(reconcile.AsReconciler(mgr.GetClient(), credentialsGuard{s})))
	s.Run("upstream", mgr)
	return err
}

// credentialsGuard releases a deleted Secret once none of K-ORC's objects logs in with it.
type credentialsGuard struct{ *site }

func (g credentialsGuard) Reconcile(ctx context.Context, secret *corev1.Secret) (reconcile.Result, error) {
	for _, kind := range upstreamKinds {
		if secret.DeletionTimestamp.IsZero() || !controllerutil.RemoveFinalizer(secret, korcFinalizer(kind)) {
			continue
		}
		users := &unstructured.UnstructuredList{}
		users.SetGroupVersionKind(korcKind(kind.Kind))
		if err := g.Client.List(ctx, users, client.InNamespace(secret.Namespace)); err != nil {
			return reconcile.Result{}, err
		}
		if slices.ContainsFunc(users.Items, func(user unstructured.Unstructured) bool { return credentialsOf(&user) == secret.Name }) {
			return reconcile.Result{RequeueAfter: 200 * time.Millisecond}, nil
		}
		return reconcile.Result{}, client.IgnoreNotFound(g.Client.Update(ctx, secret))
	}
	return reconcile.Result{}, nil
}

func korcFinalizer(kind schema.GroupVersionKind) string {
	return "openstack.k-orc.cloud/" + strings.ToLower(kind.Kind)
}

func credentialsOf(object *unstructured.Unstructured) string {
	name, _, _ := unstructured.NestedString(object.Object, "spec", "cloudCredentialsRef", "secretName")
	return name
}

func (s *site) actOn(ctx context.Context, object *unstructured.Unstructured) error {
	switch object.GroupVersionKind().Group {
	case rabbitmqKind.Group:
		login := &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: object.GetNamespace(), Name: object.GetName() + "-default-user"},
			StringData: map[string]string{"host": object.GetName(), "port": "5672", "username": "default", "password": "the-brokers-password"},
		}
		if err := client.IgnoreAlreadyExists(s.Client.Create(ctx, login)); err != nil {
			return err
		}
		return s.report(ctx, object, map[string]any{"observedGeneration": object.GetGeneration()},
			condition("AllReplicasReady", "True", "AllPodsAreReady"), condition("ClusterAvailable", "True", "AtLeastOneEndpointAvailable"),
			condition("ReconcileSuccess", "True", "Success"), condition("NoWarnings", "False", "MemoryRequestAndLimitDifferent"))
	case korcKind("").Group:
		return s.actAsKORC(ctx, object)
	default:
		return s.report(ctx, object, map[string]any{}, condition("Ready", "True", "Created"))
	}
}

// actAsKORC holds each object and its credentials with a finalizer, and releases nothing while Keystone is down.
func (s *site) actAsKORC(ctx context.Context, object *unstructured.Unstructured) error {
	kind := strings.ToLower(object.GetKind())
	finalizer := korcFinalizer(object.GroupVersionKind())
	deleted := !object.GetDeletionTimestamp().IsZero()
	var down, dropped, stale, missed bool
	s.outside.in(object.GetNamespace(), func(w *world) {
		down = w.keystoneDown
		policy, _, _ := unstructured.NestedString(object.Object, "spec", "managedOptions", "onDelete")
		if _, managed := object.Object["spec"].(map[string]any)["resource"]; deleted && managed && policy != "detach" {
			w.revoked = append(w.revoked, object.GetName())
		}
		strikes := func(victim string, left *int) bool {
			if kind != victim || deleted || *left == 0 {
				return false
			}
			*left--
			return true
		}
		dropped, stale, missed = strikes("user", &w.droppedConnections), strikes("domain", &w.staleDomains), strikes("project", &w.missedDomains)
	})
	if deleted {
		if !down && controllerutil.RemoveFinalizer(object, finalizer) {
			return s.Client.Update(ctx, object)
		}
		return nil
	}

	conditions := []map[string]any{condition("Available", "True", "Success"), condition("Progressing", "False", "Success")}
	if stale {
		return s.report(ctx, object, map[string]any{}, conditions...)
	}

	credentials := &corev1.Secret{}
	if err := s.Client.Get(ctx, client.ObjectKey{Namespace: object.GetNamespace(), Name: credentialsOf(object)}, credentials); err != nil {
		return errors.New(err.Error()) // Not ignored, as the object's own absence is.
	}
	for _, held := range []client.Object{credentials, object} {
		if controllerutil.AddFinalizer(held, finalizer) {
			if err := s.Client.Update(ctx, held); err != nil {
				return err
			}
		}
	}

	status := map[string]any{"id": kind + "-" + object.GetName()}
	if missed {
		status = map[string]any{}
		conditions = []map[string]any{condition("Available", "False", "Progressing"), condition("Progressing", "True", "Progressing")}
	}
	if dropped {
		status = map[string]any{}
		conditions = []map[string]any{condition("Available", "False", "InvalidConfiguration"), condition("Progressing", "False", "InvalidConfiguration")}
	}
	for _, c := range conditions {
		c["observedGeneration"] = object.GetGeneration()
	}
	return s.report(ctx, object, status, conditions...)
}

func condition(conditionType, status, reason string) map[string]any {
	return map[string]any{
		"type": conditionType, "status": status, "reason": reason, "message": reason, "lastTransitionTime": time.Now().UTC().Format(time.RFC3339),
	}
}

func (s *site) report(ctx context.Context, object *unstructured.Unstructured, status map[string]any, conditions ...map[string]any) error {
	var list []any
	for _, c := range conditions {
		list = append(list, c)
	}
	patch := client.MergeFrom(object.DeepCopy())
	status["conditions"], object.Object["status"] = list, status
	return s.Client.Status().Patch(ctx, object, patch)
}
