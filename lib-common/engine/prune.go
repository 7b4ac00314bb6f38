package engine

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Spare protects a child from pruning in this pass, without changing it.
func (p *Pass) Spare(child client.Object) error {
	kind, err := p.kindOf(child)
	p.wanted.Insert(refTo(kind, child))
	return err
}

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

// prune deletes the children of steps that are gone. What a remaining step no longer applies, such as
// an old configuration, may be in use until every step is done, and stays until then.
func (p *Pass) prune(ctx context.Context, kinds []schema.GroupVersionKind, results []result) error {
	done := allDone(results)
	for _, kind := range kinds {
		children, err := p.Children(ctx, kind)
		if err != nil {
			return err
		}
		for i := range children {
			child := &children[i]
			step, prunable := child.GetAnnotations()[stepAnnotation]
			stepRemains := slices.ContainsFunc(results, func(r result) bool { return r.step.Name == step })
			if !prunable || p.wanted.Has(refTo(kind, child)) || (stepRemains && !done) {
				continue
			}
			// The cache may not show yet that the child has become data to keep.
			unchanged := client.Preconditions{UID: new(child.GetUID()), ResourceVersion: new(child.GetResourceVersion())}
			if err := p.Delete(ctx, child, unchanged); err != nil {
				return err
			}
		}
	}
	return nil
}
