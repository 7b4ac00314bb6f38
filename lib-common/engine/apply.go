package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// stepAnnotation names the step that makes a child. Only children that have it are pruned.
	stepAnnotation = "c5c3.io/step"
	// digestAnnotation lets an operator that has just started see that a child is current.
	digestAnnotation = "c5c3.io/digest"

	// obstacleRecheck is for objects in the way, which lack the labels that our watches select.
	obstacleRecheck = 10 * time.Second
)

// Option changes how a child is tied to its owner.
type Option func(*options)

type options struct{ data, existing bool }

// Existing is for Ensure, after a step has seen the child. If that is deleted meanwhile, it does not come back.
func Existing(o *options) { o.existing = true }

// Data marks a child that holds data, or a key to data. It has no owner reference and is never pruned, so only
// a teardown step can delete it, by the policy of that moment. One that a user has put there, from a backup say, is taken over.
func Data(o *options) { o.data = true }

// IsData reports whether a child was applied as Data.
func IsData(child client.Object) bool { return child.GetAnnotations()[stepAnnotation] == "" }

// Apply makes a child look as desired, server-side, and fills it with the result. It sends nothing
// if the child is current, and never takes over someone else's object. A child's resource version is a precondition.
func (p *Pass) Apply(ctx context.Context, child client.Object, opts ...Option) error {
	c, err := p.newChange(ctx, child, opts)
	if err != nil {
		return err
	}
	c.desired.SetResourceVersion("")
	digest := Digest(c.desired.Object)
	c.desired.SetAnnotations(with(c.desired.GetAnnotations(), map[string]string{digestAnnotation: digest}))

	live, current, err := c.lookUp(ctx, func(live *unstructured.Unstructured) bool {
		// A webhook may have changed what we applied. Applying it again would change nothing.
		return p.wasSettled[c.ref] == digest+live.GetResourceVersion() || contains(live.Object, c.desired.Object)
	})
	if err != nil {
		return err
	}
	if !current {
		if live != nil {
			dropEmptied(live.Object, c.desired.Object)
		}
		live = c.desired
		live.SetResourceVersion(child.GetResourceVersion())
		if err := p.cluster.client.Apply(ctx, client.ApplyConfigurationFromUnstructured(live), client.ForceOwnership); err != nil {
			return c.explain(err)
		}
	}
	p.settled[c.ref] = digest + live.GetResourceVersion()
	return fill(child, live)
}

// Ensure creates a child if there is none, and fills it with what exists. It is for content
// that is made once, such as a Job or a generated password: only its ties to the owner are kept current.
func (p *Pass) Ensure(ctx context.Context, child client.Object, opts ...Option) error {
	c, err := p.newChange(ctx, child, opts)
	if err != nil {
		return err
	}
	adopted := func(live *unstructured.Unstructured) *unstructured.Unstructured {
		live = c.tied(live.DeepCopy())
		live.SetLabels(with(live.GetLabels(), c.desired.GetLabels()))
		return live
	}
	live, current, err := c.lookUp(ctx, func(live *unstructured.Unstructured) bool {
		return equality.Semantic.DeepEqual(live.Object["metadata"], adopted(live).Object["metadata"])
	})
	switch {
	case err != nil:
		return err
	case live == nil && c.existing:
		return c.awaitDeletion()
	case live == nil:
		live = c.desired
		err = p.cluster.client.Create(ctx, live)
	case !current:
		patch := client.MergeFromWithOptions(live, client.MergeFromWithOptimisticLock{})
		live = adopted(live)
		err = p.cluster.client.Patch(ctx, live, patch)
	}
	if err != nil {
		return c.explain(err)
	}
	return fill(child, live)
}

// change is one child on its way to the API server.
type change struct {
	options
	pass    *Pass
	kind    schema.GroupVersionKind
	ref     ref
	desired *unstructured.Unstructured
}

func (p *Pass) newChange(ctx context.Context, child client.Object, opts []Option) (*change, error) {
	kind, err := p.childKindOf(ctx, child)
	if err != nil {
		return nil, err
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(child)
	if err != nil {
		return nil, err
	} else if _, shared := child.(runtime.Unstructured); shared {
		content = runtime.DeepCopyJSON(content)
	}
	delete(content, "status")
	dropNulls(content)

	c := &change{pass: p, kind: kind, ref: refTo(kind, child)}
	for _, option := range opts {
		option(&c.options)
	}
	p.owners[c.ref] = cmp.Or(p.owners[c.ref], p.step)
	c.desired = c.tied(&unstructured.Unstructured{Object: content})
	c.desired.SetGroupVersionKind(kind)
	p.wanted.Insert(c.ref)
	return c, nil
}

// tied gives the object the labels, annotation and owner reference of a child.
func (c *change) tied(object *unstructured.Unstructured) *unstructured.Unstructured {
	owner, ownerKind := c.pass.Owner, c.pass.cluster.kind
	object.SetLabels(with(object.GetLabels(), c.pass.Labels()))

	// Matching by name also drops the reference to an earlier resource of this name.
	references := slices.DeleteFunc(object.GetOwnerReferences(), func(r metav1.OwnerReference) bool {
		return r.Kind == ownerKind.Kind && r.Name == owner.GetName()
	})
	if c.data {
		unstructured.RemoveNestedField(object.Object, "metadata", "annotations", stepAnnotation)
		if len(object.GetAnnotations()) == 0 {
			object.SetAnnotations(nil)
		}
	} else {
		object.SetAnnotations(with(object.GetAnnotations(), map[string]string{stepAnnotation: c.pass.owners[c.ref]}))
		if object.GetNamespace() == owner.GetNamespace() && !c.pass.cluster.isRemote {
			references = append(references, *metav1.NewControllerRef(owner, ownerKind))
		}
	}
	if len(references) == 0 {
		references = nil
	}
	object.SetOwnerReferences(references)
	return object
}

// lookUp returns the live child, or nil. It asks the API server before it lets a stale cache cause a write.
func (c *change) lookUp(ctx context.Context, isCurrent func(*unstructured.Unstructured) bool) (live *unstructured.Unstructured, current bool, err error) {
	live, err = c.pass.cached(ctx, c.kind, c.desired)
	if current = err == nil && isCurrent(live); !current {
		if live, err = c.pass.fresh(ctx, c.kind, c.desired); err != nil {
			return nil, false, client.IgnoreNotFound(err)
		}
		current = isCurrent(live)
	}

	unclaimed := live.GetLabels()[OwnerNameLabel] == "" && metav1.GetControllerOf(live) == nil
	if mayAdopt := c.data && unclaimed; !mayAdopt && !hasLabels(live, c.pass.Labels()) && !metav1.IsControlledBy(live, c.pass.Owner) {
		c.pass.RecheckAfter(obstacleRecheck)
		return nil, false, Blocked("NameTaken", "%s exists and does not belong to this %s: delete it, or give this resource another name",
			c, c.pass.cluster.kind.Kind)
	}
	if !live.GetDeletionTimestamp().IsZero() {
		return nil, false, c.awaitDeletion()
	}
	return live, current, nil
}

func (c *change) awaitDeletion() error {
	c.pass.RecheckAfter(obstacleRecheck)
	return Waiting("Terminating", "%s is being deleted", c)
}

func (c *change) String() string { return c.kind.Kind + " " + c.ref.Name }

func (c *change) explain(err error) error {
	// Server-side apply reports an unknown field, or one of the wrong type, as an internal error.
	if _, cause, found := strings.Cut(err.Error(), "failed to create typed patch object"); found {
		_, cause, _ = strings.Cut(cause, "): ")
		return Blocked(ReasonInvalidSpec, "%s was refused: %s", c, cause)
	}
	if apierrors.IsInvalid(err) {
		// The refusal may be for a state that passes, such as a volume that is not bound yet.
		c.pass.RecheckAfter(maxBackOff)
		return Blocked(ReasonInvalidSpec, "%s was refused: %v", c, err)
	}
	return fmt.Errorf("writing %s: %w", c, err)
}

func with(base, extra map[string]string) map[string]string {
	if base == nil {
		base = map[string]string{}
	}
	maps.Copy(base, extra)
	return base
}
