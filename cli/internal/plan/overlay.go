package plan

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

// key identifies an object.
type key struct {
	kind schema.GroupVersionKind
	client.ObjectKey
}

func keyOf(object *unstructured.Unstructured) key {
	return key{object.GroupVersionKind(), client.ObjectKeyFromObject(object)}
}

func (k key) String() string { return k.kind.Kind + " " + k.Name }

// overlay is a client that reads each object from a cluster once, and keeps every write in memory.
type overlay struct {
	live   client.Reader
	scheme *runtime.Scheme
	mapper meta.RESTMapper
	// namespaces are where it looks if the user may not list the whole cluster.
	namespaces []string

	// objects has nil for one that does not exist, and original each as the cluster has it. None is changed in place.
	objects, original map[key]*unstructured.Unstructured
	listed            map[string]bool
	applied           map[key]owned
	writes            int
	// observe hears of each write of an operator.
	observe func(before, after *unstructured.Unstructured)
}

var _ client.Client = (*overlay)(nil)

func newOverlay(live client.Client, scheme *runtime.Scheme, namespaces []string) *overlay {
	return &overlay{
		live: live, scheme: scheme, mapper: live.RESTMapper(), namespaces: namespaces, listed: map[string]bool{}, applied: map[key]owned{},
		objects: map[key]*unstructured.Unstructured{}, original: map[key]*unstructured.Unstructured{},
	}
}

func (o *overlay) Scheme() *runtime.Scheme { return o.scheme }

func (o *overlay) RESTMapper() meta.RESTMapper { return o.mapper }

func (o *overlay) GroupVersionKindFor(object runtime.Object) (schema.GroupVersionKind, error) {
	return apiutil.GVKForObject(object, o.scheme)
}

func (o *overlay) IsObjectNamespaced(object runtime.Object) (bool, error) {
	return apiutil.IsObjectNamespaced(object, o.scheme, o.mapper)
}

// find returns nil for an object that does not exist.
func (o *overlay) find(ctx context.Context, k key) (*unstructured.Unstructured, error) {
	if object, known := o.objects[k]; known {
		return object, nil
	}
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(k.kind)
	if err := o.live.Get(ctx, k.ObjectKey, object); apierrors.IsNotFound(err) {
		object = nil
	} else if err != nil {
		return nil, err
	}
	o.objects[k], o.original[k] = object, object
	return object, nil
}

// existing is find for the object that a caller names, with the API server's error if there is none.
func (o *overlay) existing(ctx context.Context, name client.ObjectKey, like runtime.Object) (*unstructured.Unstructured, error) {
	kind, err := o.GroupVersionKindFor(like)
	if err != nil {
		return nil, err
	}
	object, err := o.find(ctx, key{kind, name})
	if object == nil && err == nil {
		err = apierrors.NewNotFound(schema.GroupResource{Group: kind.Group, Resource: kind.Kind}, name.Name)
	}
	return object, err
}

func (o *overlay) Get(ctx context.Context, name client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	object, err := o.existing(ctx, name, into)
	if err != nil {
		return err
	}
	return fill(into, object)
}

func (o *overlay) List(ctx context.Context, into client.ObjectList, opts ...client.ListOption) error {
	kind, err := o.GroupVersionKindFor(into)
	if err != nil {
		return err
	}
	options := new(client.ListOptions).ApplyOptions(opts)
	if options.FieldSelector != nil {
		return errors.New("a plan cannot select objects by their fields")
	}
	found, err := o.matching(ctx, kind.GroupVersion().WithKind(strings.TrimSuffix(kind.Kind, "List")), options.Namespace, options.LabelSelector)
	if err != nil {
		return err
	}
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind)
	for _, object := range found {
		list.Items = append(list.Items, *object.DeepCopy())
	}
	if target, generic := into.(*unstructured.UnstructuredList); generic {
		*target = *list
		return nil
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(list.UnstructuredContent(), into)
}

func (o *overlay) matching(ctx context.Context, kind schema.GroupVersionKind, namespace string, selector labels.Selector) ([]*unstructured.Unstructured, error) {
	if selector == nil {
		selector = labels.Everything()
	}
	err := o.load(ctx, kind, namespace, selector)
	if apierrors.IsForbidden(err) && namespace == "" {
		o.listed[kind.String()+"  "+selector.String()], err = true, nil
		for _, own := range o.namespaces {
			err = errors.Join(err, o.load(ctx, kind, own, selector))
		}
	}
	return o.known(func(k key, object *unstructured.Unstructured) bool {
		return k.kind == kind && (namespace == "" || k.Namespace == namespace) && selector.Matches(labels.Set(object.GetLabels()))
	}), err
}

func (o *overlay) load(ctx context.Context, kind schema.GroupVersionKind, namespace string, selector labels.Selector) error {
	query := kind.String() + " " + namespace + " " + selector.String()
	if o.listed[query] {
		return nil
	}
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	if err := o.live.List(ctx, list, client.InNamespace(namespace), client.MatchingLabelsSelector{Selector: selector}); err != nil {
		return err
	}
	o.listed[query] = true
	for i := range list.Items {
		k := keyOf(&list.Items[i])
		if _, known := o.objects[k]; !known {
			o.objects[k], o.original[k] = &list.Items[i], &list.Items[i]
		}
	}
	return nil
}

// known lists, by name, some of the objects that have been read or written.
func (o *overlay) known(matches func(key, *unstructured.Unstructured) bool) (found []*unstructured.Unstructured) {
	chosen := map[key]*unstructured.Unstructured{}
	for k, object := range o.objects {
		if object != nil && matches(k, object) {
			chosen[k] = object
		}
	}
	for _, k := range slices.SortedFunc(maps.Keys(chosen), compareKeys) {
		found = append(found, chosen[k])
	}
	return found
}

func compareKeys(a, b key) int {
	return strings.Compare(a.String()+" "+a.Namespace+" "+a.kind.Group, b.String()+" "+b.Namespace+" "+b.kind.Group)
}

func fill(into runtime.Object, from *unstructured.Unstructured) error {
	if target, generic := into.(*unstructured.Unstructured); generic {
		target.Object = from.DeepCopy().Object
		return nil
	}
	reflect.ValueOf(into).Elem().SetZero()
	return runtime.DefaultUnstructuredConverter.FromUnstructured(from.DeepCopy().Object, into)
}

func (o *overlay) generic(object runtime.Object) (*unstructured.Unstructured, error) {
	kind, err := o.GroupVersionKindFor(object)
	if err != nil {
		return nil, err
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object.DeepCopyObject())
	converted := &unstructured.Unstructured{Object: content}
	converted.SetGroupVersionKind(kind)
	return converted, err
}
