package engine

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Read fills an object, whose name is set, from the API server. It is for other people's objects:
// their data is not cached, and a change to them, or their creation, wakes the owner.
func (p *Pass) Read(ctx context.Context, object client.Object) error {
	return p.readOther(ctx, object, refTo, p.cluster.watches.watchOthers)
}

// ReadSpec is Read for a step that uses only the object's spec: a change to its status or metadata wakes nobody.
func (p *Pass) ReadSpec(ctx context.Context, object client.Object) error {
	return p.readOther(ctx, object, specRef, p.cluster.watches.watchSpecs)
}

func (p *Pass) readOther(ctx context.Context, object client.Object, trackAs func(schema.GroupVersionKind, client.Object) ref, watch func(schema.GroupVersionKind) error) error {
	kind, err := p.kindOf(object)
	if err != nil {
		return err
	}
	p.track(trackAs(kind, object))
	err = p.cluster.client.Get(ctx, client.ObjectKeyFromObject(object), object)
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	return cmp.Or(watch(kind), err)
}

// Get fills one of the owner's children, whose name is set. What it returns may lag a moment behind,
// but NotFound never does.
func (p *Pass) Get(ctx context.Context, child client.Object) error {
	kind, err := p.childKindOf(ctx, child)
	if err != nil {
		return err
	}
	live, err := p.cached(ctx, kind, child)
	if apierrors.IsNotFound(err) {
		live, err = p.fresh(ctx, kind, child)
	}
	if err != nil {
		return err
	}
	return fill(child, live)
}

// Children lists the owner's children of one kind, in any namespace, by name, from the cache.
// A kind that is not installed has none.
func (p *Pass) Children(ctx context.Context, kind schema.GroupVersionKind) ([]unstructured.Unstructured, error) {
	children, err := p.cachedChildren(ctx, kind)
	for i := range children {
		children[i] = *children[i].DeepCopy()
	}
	return children, err
}

// cachedChildren returns the cache's own objects, which must not be changed.
func (p *Pass) cachedChildren(ctx context.Context, kind schema.GroupVersionKind) ([]unstructured.Unstructured, error) {
	ctx, cancel := p.cluster.bounded(ctx)
	defer cancel()
	if possible, err := p.cluster.mayHaveChildren(kind); !possible {
		return nil, err
	}
	if err := p.cluster.watches.watchChildren(ctx, kind); err != nil {
		return nil, err
	}
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	if err := p.cluster.children.List(ctx, list, client.MatchingFields{ownerIndex: p.key.String()}, client.UnsafeDisableDeepCopy); err != nil {
		return nil, err
	}
	slices.SortFunc(list.Items, func(a, b unstructured.Unstructured) int { return cmp.Compare(a.GetName(), b.GetName()) })
	return list.Items, nil
}

// ChildrenOf is Children for a Go type, limited to the children with these labels.
func ChildrenOf[T any, P interface {
	*T
	client.Object
}](ctx context.Context, p *Pass, labels map[string]string) ([]P, error) {
	kind, err := p.kindOf(P(new(T)))
	if err != nil {
		return nil, err
	}
	all, err := p.cachedChildren(ctx, kind)
	if err != nil {
		return nil, err
	}
	var children []P
	for i := range all {
		if hasLabels(&all[i], labels) {
			child := P(new(T))
			if err := fill(child, &all[i]); err != nil {
				return nil, err
			}
			children = append(children, child)
		}
	}
	return children, nil
}

// kindOf answers Blocked for a kind whose CRD is missing, and wakes the owner when it arrives.
func (p *Pass) kindOf(object client.Object) (schema.GroupVersionKind, error) {
	kind, err := p.cluster.client.GroupVersionKindFor(object)
	if err != nil {
		return kind, err
	}
	if err = p.cluster.serves(kind); meta.IsNoMatchError(err) {
		p.track(groupRef(kind.Group))
		err = cmp.Or(p.cluster.watches.watchCRDs(), Blocked(ReasonCRDMissing,
			"the cluster has no kind %s in %s: install the operator that provides it", kind.Kind, kind.GroupVersion()))
	}
	return kind, err
}

func (p *Pass) childKindOf(ctx context.Context, child client.Object) (schema.GroupVersionKind, error) {
	kind, err := p.kindOf(child)
	if err != nil {
		return kind, err
	}
	ctx, cancel := p.cluster.bounded(ctx)
	defer cancel()
	return kind, p.cluster.watches.watchChildren(ctx, kind)
}

func (p *Pass) track(object ref) {
	p.read.Insert(object)
	p.cluster.watches.track(p.key, object)
}

// cached returns the cache's own object, which must not be changed.
func (p *Pass) cached(ctx context.Context, kind schema.GroupVersionKind, object client.Object) (*unstructured.Unstructured, error) {
	ctx, cancel := p.cluster.bounded(ctx)
	defer cancel()
	live := empty(kind)
	return live, p.cluster.children.Get(ctx, client.ObjectKeyFromObject(object), live, client.UnsafeDisableDeepCopy)
}

func (p *Pass) fresh(ctx context.Context, kind schema.GroupVersionKind, object client.Object) (*unstructured.Unstructured, error) {
	live := empty(kind)
	return live, p.cluster.client.Get(ctx, client.ObjectKeyFromObject(object), live)
}

func refTo(kind schema.GroupVersionKind, object client.Object) ref {
	return ref{kind.GroupKind(), client.ObjectKeyFromObject(object)}
}

func empty(kind schema.GroupVersionKind) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(kind)
	return object
}

// fill replaces an object's whole content with a copy.
func fill(object client.Object, from *unstructured.Unstructured) error {
	if target, ok := object.(*unstructured.Unstructured); ok {
		target.Object = from.DeepCopy().Object
		return nil
	}
	reflect.ValueOf(object).Elem().SetZero()
	return runtime.DefaultUnstructuredConverter.FromUnstructured(from.Object, object)
}

func hasLabels(object client.Object, want map[string]string) bool {
	have := object.GetLabels()
	for key, value := range want {
		if have[key] != value {
			return false
		}
	}
	return true
}
