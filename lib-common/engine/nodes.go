package engine

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

var (
	nodeKind = corev1.SchemeGroupVersion.WithKind("Node")
	anyNode  = ref{kind: nodeKind.GroupKind()}
)

// Hypervisors lists the nodes that are labelled as such, by name, from a cache that keeps little of each.
// A change to any of them wakes the owner.
func (p *Pass) Hypervisors(ctx context.Context) ([]corev1.Node, error) {
	ctx, cancel := p.cluster.bounded(ctx)
	defer cancel()
	p.track(anyNode)
	var nodes corev1.NodeList
	err := p.cluster.watches.watchNodes()
	if err == nil {
		err = p.cluster.hypervisors.List(ctx, &nodes)
	}
	slices.SortFunc(nodes.Items, func(a, b corev1.Node) int { return cmp.Compare(a.Name, b.Name) })
	return nodes.Items, err
}

// IsOutOfService reports whether a person, or a fencing controller, has declared that the node is off.
func IsOutOfService(node corev1.Node) bool {
	return slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == corev1.TaintNodeOutOfService })
}

func (w *watches) watchNodes() error {
	wake := handler.EnqueueRequestsFromMapFunc(func(context.Context, client.Object) []reconcile.Request { return w.readersOf(anyNode) })
	beyondHeartbeat := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		old := e.ObjectOld.DeepCopyObject().(client.Object)
		old.SetResourceVersion(e.ObjectNew.GetResourceVersion())
		return !equality.Semantic.DeepEqual(old, e.ObjectNew)
	}}
	return w.once(w.watchedNodes, nodeKind, func() error {
		return w.controller.Watch(source.Kind[client.Object](w.nodes, &corev1.Node{}, wake, beyondHeartbeat))
	})
}

func keepNodeBasics(in any) (any, error) {
	node, ok := in.(*corev1.Node)
	if !ok {
		return in, nil
	}
	kept := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: node.Name, UID: node.UID, ResourceVersion: node.ResourceVersion, Labels: node.Labels},
		Spec:       corev1.NodeSpec{Unschedulable: node.Spec.Unschedulable},
		Status:     corev1.NodeStatus{Addresses: node.Status.Addresses, Allocatable: node.Status.Allocatable},
	}
	if IsOutOfService(*node) {
		kept.Spec.Taints = []corev1.Taint{{Key: corev1.TaintNodeOutOfService}}
	}
	for _, condition := range node.Status.Conditions {
		if condition.Type == corev1.NodeReady {
			kept.Status.Conditions = []corev1.NodeCondition{{Type: condition.Type, Status: condition.Status}}
		}
	}
	return kept, nil
}
