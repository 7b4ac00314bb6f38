// Package injector copies labels from nodes to their pods: as each is bound, so that its containers start with them, and whenever they differ.
package injector

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

const nodeIndex = "spec.nodeName"

type injector struct {
	client.Client
	fresh client.Reader
	keys  []string
}

// NewManager returns a manager that copies the labels with these keys. Replicas need no leader, since they all write the same.
func NewManager(cluster *rest.Config, options manager.Options, keys []string) (manager.Manager, error) {
	for _, key := range keys {
		if faults := validation.IsQualifiedName(key); len(faults) > 0 {
			return nil, fmt.Errorf("%q is not the key of a label: %s", key, strings.Join(faults, "; "))
		}
	}
	options.Cache.DefaultTransform, options.Metrics.BindAddress = keepLabels, "0"
	mgr, err := manager.New(cluster, options)
	if err != nil {
		return nil, err
	}
	i := injector{mgr.GetClient(), mgr.GetAPIReader(), keys}
	mgr.GetWebhookServer().Register("/bindings", &admission.Webhook{Handler: i})
	return mgr, errors.Join(
		mgr.AddReadyzCheck("webhook", mgr.GetWebhookServer().StartedChecker()),
		mgr.GetFieldIndexer().IndexField(context.Background(), &corev1.Pod{}, nodeIndex, func(pod client.Object) []string {
			return []string{pod.(*corev1.Pod).Spec.NodeName}
		}),
		builder.ControllerManagedBy(mgr).For(&corev1.Pod{}).
			Watches(&corev1.Node{}, handler.EnqueueRequestsFromMapFunc(i.podsOn), builder.WithPredicates(predicate.LabelChangedPredicate{})).
			Complete(reconcile.AsReconciler(i.Client, i)))
}

// keepLabels keeps the cache of every pod in a large cluster small.
func keepLabels(in any) (any, error) {
	trim := func(meta metav1.ObjectMeta) metav1.ObjectMeta {
		kept := metav1.ObjectMeta{Namespace: meta.Namespace, Name: meta.Name, ResourceVersion: meta.ResourceVersion, Labels: meta.Labels}
		if copied, found := meta.Annotations[copiedAnnotation]; found {
			kept.Annotations = map[string]string{copiedAnnotation: copied}
		}
		return kept
	}
	switch object := in.(type) {
	case *corev1.Pod:
		return &corev1.Pod{ObjectMeta: trim(object.ObjectMeta), Spec: corev1.PodSpec{NodeName: object.Spec.NodeName}}, nil
	case *corev1.Node:
		return &corev1.Node{ObjectMeta: trim(object.ObjectMeta)}, nil
	}
	return in, nil
}

func (i injector) podsOn(ctx context.Context, node client.Object) (requests []reconcile.Request) {
	var pods corev1.PodList
	if err := i.List(ctx, &pods, client.MatchingFields{nodeIndex: node.GetName()}); err != nil {
		log.FromContext(ctx).Error(err, "listing pods", "node", node.GetName())
	}
	for _, pod := range pods.Items {
		requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&pod)})
	}
	return requests
}

// Reconcile covers the pods that the webhook has missed, and labels that change later.
func (i injector) Reconcile(ctx context.Context, pod *corev1.Pod) (reconcile.Result, error) {
	if pod.Spec.NodeName == "" {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, client.IgnoreNotFound(i.inject(ctx, pod, pod.Spec.NodeName))
}

// Handle allows every binding. A binding cannot carry labels, so they go on the pod in a request of their own.
func (i injector) Handle(ctx context.Context, request admission.Request) admission.Response {
	var binding corev1.Binding
	var pod corev1.Pod
	err := json.Unmarshal(request.Object.Raw, &binding)
	if err == nil {
		err = i.fresh.Get(ctx, client.ObjectKey{Namespace: request.Namespace, Name: request.Name}, &pod)
	}
	if err == nil && pod.Spec.NodeName == "" && (request.DryRun == nil || !*request.DryRun) {
		err = i.inject(ctx, &pod, binding.Target.Name)
	}
	if err != nil {
		log.FromContext(ctx).Error(err, "the pod gets its labels later")
	}
	return admission.Allowed("")
}

func (i injector) inject(ctx context.Context, pod *corev1.Pod, nodeName string) error {
	var node corev1.Node
	if err := i.Get(ctx, client.ObjectKey{Name: nodeName}, &node); err != nil {
		return err
	}
	before := pod.DeepCopy()
	copyLabels(&pod.ObjectMeta, node.Labels, i.keys)
	if equality.Semantic.DeepEqual(before.ObjectMeta, pod.ObjectMeta) {
		return nil
	}
	// An empty map would be sent as null, which removes the annotations that the cache has left out too.
	for _, object := range []*corev1.Pod{before, pod} {
		metav1.SetMetaDataAnnotation(&object.ObjectMeta, "unsent", "")
	}
	return i.Patch(ctx, pod, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}
