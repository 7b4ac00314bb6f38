package engine

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

const (
	ownerIndex = "owner"
	// discoveryLag is how long the API server may take to list a CRD that it has established.
	discoveryLag = time.Second
)

var crdKind = schema.GroupVersionKind{Group: "apiextensions.k8s.io", Version: "v1", Kind: "CustomResourceDefinition"}

// ref identifies an object.
type ref struct {
	kind schema.GroupKind
	types.NamespacedName
}

// watches starts a watch for each kind when a step first touches it, so whatever a pass reads can wake it,
// and a CRD may be installed after the operator.
type watches struct {
	// controller is nil in a rehearsal, which watches nothing.
	controller controller.Controller
	// children holds our children whole; others holds only the names of other people's objects.
	children, others, nodes cache.Cache

	starting                                                   sync.Mutex
	watchedChildren, watchedOthers, watchedSpecs, watchedNodes sets.Set[schema.GroupVersionKind]

	mutex   sync.Mutex
	readers map[ref]sets.Set[types.NamespacedName]
	reads   map[types.NamespacedName]sets.Set[ref]
}

func newWatches(children, others, nodes cache.Cache) *watches {
	return &watches{
		children: children, others: others, nodes: nodes, watchedNodes: sets.New[schema.GroupVersionKind](),
		watchedChildren: sets.New[schema.GroupVersionKind](), watchedOthers: sets.New[schema.GroupVersionKind](),
		watchedSpecs: sets.New[schema.GroupVersionKind](),
		readers:      map[ref]sets.Set[types.NamespacedName]{}, reads: map[types.NamespacedName]sets.Set[ref]{},
	}
}

func (w *watches) watchChildren(ctx context.Context, kind schema.GroupVersionKind) error {
	return w.once(w.watchedChildren, kind, func() error {
		if err := awaitSync(ctx, w.children, empty(kind)); err != nil {
			return err
		}
		err := w.children.IndexField(ctx, empty(kind), ownerIndex, func(child client.Object) []string {
			return []string{ownerOf(child).String()}
		})
		if err != nil {
			return err
		}
		return w.controller.Watch(source.Kind[client.Object](w.children, empty(kind), handler.EnqueueRequestsFromMapFunc(
			func(_ context.Context, child client.Object) []reconcile.Request {
				return []reconcile.Request{{NamespacedName: ownerOf(child)}}
			})))
	})
}

// awaitSync starts a kind's informer. The cache itself would look every 100 ms, for each of dozens of kinds in turn.
func awaitSync(ctx context.Context, in cache.Cache, like client.Object) error {
	informer, err := in.GetInformer(ctx, like, cache.BlockUntilSynced(false))
	if err == nil {
		select {
		case <-informer.HasSyncedChecker().Done():
		case <-ctx.Done():
			err = fmt.Errorf("listing each %s: %w", like.GetObjectKind().GroupVersionKind().Kind, ctx.Err())
		}
	}
	return err
}

func (w *watches) watchOthers(kind schema.GroupVersionKind) error {
	return w.watchNames(w.watchedOthers, kind, w.wakeReaders(kind, refTo))
}

// watchSpecs wakes the owners that track specRef for an object.
func (w *watches) watchSpecs(kind schema.GroupVersionKind) error {
	return w.watchNames(w.watchedSpecs, kind, w.wakeReaders(kind, specRef), predicate.GenerationChangedPredicate{})
}

func specRef(kind schema.GroupVersionKind, object client.Object) ref {
	kind.Kind += "/spec"
	return refTo(kind, object)
}

func (w *watches) wakeReaders(kind schema.GroupVersionKind, trackedAs func(schema.GroupVersionKind, client.Object) ref) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []reconcile.Request {
		return w.readersOf(trackedAs(kind, object))
	})
}

// watchCRDs wakes the owners that track groupRef for a CRD's group.
func (w *watches) watchCRDs() error {
	type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]
	wake := func(crd client.Object, q queue) {
		_, group, _ := strings.Cut(crd.GetName(), ".")
		for _, request := range w.readersOf(groupRef(group)) {
			q.AddAfter(request, discoveryLag)
		}
	}
	return w.watchNames(w.watchedOthers, crdKind, handler.Funcs{
		CreateFunc: func(_ context.Context, e event.CreateEvent, q queue) { wake(e.Object, q) },
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) { wake(e.ObjectNew, q) },
	})
}

func groupRef(group string) ref { return ref{crdKind.GroupKind(), types.NamespacedName{Name: group}} }

func (w *watches) watchNames(started sets.Set[schema.GroupVersionKind], kind schema.GroupVersionKind, wake handler.EventHandler, only ...predicate.Predicate) error {
	return w.once(started, kind, func() error {
		names := &metav1.PartialObjectMetadata{}
		names.SetGroupVersionKind(kind)
		return w.controller.Watch(source.Kind[client.Object](w.others, names, wake, only...))
	})
}

func (w *watches) once(started sets.Set[schema.GroupVersionKind], kind schema.GroupVersionKind, start func() error) error {
	w.starting.Lock()
	defer w.starting.Unlock()
	if started.Has(kind) {
		return nil
	}
	if w.controller != nil {
		if err := start(); err != nil {
			return err
		}
	}
	started.Insert(kind)
	return nil
}

// watchesChildren reports whether a step has touched children of this kind.
func (w *watches) watchesChildren(kind schema.GroupVersionKind) bool {
	w.starting.Lock()
	defer w.starting.Unlock()
	return w.watchedChildren.Has(kind)
}

// track makes changes to an object wake an owner.
func (w *watches) track(owner types.NamespacedName, object ref) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	insert(w.readers, object, owner)
	insert(w.reads, owner, object)
}

// keepOnly stops tracking whatever else the owner once read.
func (w *watches) keepOnly(owner types.NamespacedName, objects sets.Set[ref]) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for object := range w.reads[owner].Difference(objects) {
		remove(w.readers, object, owner)
		remove(w.reads, owner, object)
	}
}

func (w *watches) readersOf(object ref) []reconcile.Request {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	var requests []reconcile.Request
	for owner := range w.readers[object] {
		requests = append(requests, reconcile.Request{NamespacedName: owner})
	}
	return requests
}

func insert[K, V comparable](index map[K]sets.Set[V], key K, value V) {
	if index[key] == nil {
		index[key] = sets.New[V]()
	}
	index[key].Insert(value)
}

func remove[K, V comparable](index map[K]sets.Set[V], key K, value V) {
	if index[key].Delete(value).Len() == 0 {
		delete(index, key)
	}
}

func ownerOf(child client.Object) types.NamespacedName {
	labels := child.GetLabels()
	return types.NamespacedName{Namespace: labels[OwnerNamespaceLabel], Name: labels[OwnerNameLabel]}
}
