package engine

import (
	"context"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Spare protects a child from pruning in this pass, without changing it.
func (p *Pass) Spare(child client.Object) error {
	kind, err := p.kindOf(child)
	p.wanted.Insert(refTo(kind, child))
	return err
}

// SpareAll protects from pruning, in this pass, every child that the current step has ever applied.
func (p *Pass) SpareAll() { p.keeping.Insert(p.step) }

// Delete deletes an object that was read in this pass, and never a newer one of the same name.
// What it owns goes in the background, unless an option says otherwise.
func (p *Pass) Delete(ctx context.Context, object client.Object, opts ...client.DeleteOption) error {
	if !object.GetDeletionTimestamp().IsZero() {
		return nil
	}
	err := p.cluster.client.Delete(ctx, object, append([]client.DeleteOption{
		client.Preconditions{UID: new(object.GetUID())}, client.PropagationPolicy(metav1.DeletePropagationBackground),
	}, opts...)...)
	if apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return nil
	}
	return err
}

// DeleteUnchanged is Delete for a decision that a change to the object could overturn.
func (p *Pass) DeleteUnchanged(ctx context.Context, object client.Object) error {
	return p.Delete(ctx, object, client.Preconditions{UID: new(object.GetUID()), ResourceVersion: new(object.GetResourceVersion())})
}

// DeleteChildren deletes the owner's children of one kind that match.
func (p *Pass) DeleteChildren(ctx context.Context, kind schema.GroupVersionKind, matches func(client.Object) bool) error {
	children, err := p.Children(ctx, kind)
	for i := 0; err == nil && i < len(children); i++ {
		if matches(&children[i]) {
			err = p.Delete(ctx, &children[i])
		}
	}
	return err
}

// prune deletes the children that no step applied. Until every step is done, an old pod may still use them.
func (p *Pass) prune(ctx context.Context, kinds []schema.GroupVersionKind, results []result) error {
	// While one optional step is not done, the children of them all stay.
	spared := p.keeping.Clone()
	if !allDone(results) {
		for _, r := range results {
			if r.step.Optional {
				spared.Insert(r.step.Name)
			}
		}
	}
	return p.pruneExcept(ctx, kinds, spared)
}

// pruneRemotes keeps only the children of the steps that are not done, so that one cluster holds up no other.
func (p *Pass) pruneRemotes(ctx context.Context, kinds []schema.GroupVersionKind, results []result) (err error) {
	spared := p.keeping.Clone()
	for _, r := range results {
		if r.outcome != nil {
			spared.Insert(r.step.Name)
		}
	}
	for _, there := range p.entered {
		// The login there need not cover kinds that only this cluster has.
		used := slices.DeleteFunc(slices.Clone(kinds), func(kind schema.GroupVersionKind) bool { return !there.cluster.watches.watchesChildren(kind) })
		err = errors.Join(err, there.pruneExcept(ctx, used, spared))
	}
	return err
}

func (p *Pass) pruneExcept(ctx context.Context, kinds []schema.GroupVersionKind, spared sets.Set[string]) error {
	for _, kind := range kinds {
		children, err := p.cachedChildren(ctx, kind)
		if err != nil {
			return err
		}
		for i := range children {
			child := &children[i]
			if !IsData(child) && !spared.Has(child.GetAnnotations()[stepAnnotation]) && !p.wanted.Has(refTo(kind, child)) {
				if err := p.DeleteUnchanged(ctx, child.DeepCopy()); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
