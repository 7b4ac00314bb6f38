package plan

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	k8sschema "k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/cli/internal/kube"
	"github.com/c5c3/c5c3/cli/internal/schema"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
)

var errNotRehearsed = errors.New("a plan cannot rehearse this kind of write")

// save does what an API server does to an operator's write, and fills the object with the result.
func (o *overlay) save(ctx context.Context, before, after *unstructured.Unstructured, into runtime.Object) error {
	if kind := schema.Of(after.GroupVersionKind()); kind != nil {
		if errs := kind.Admit(ctx, after, before); len(errs) > 0 {
			return apierrors.NewInvalid(kind.GroupKind(), after.GetName(), errs)
		}
	}
	delete(after.Object, "status")
	if before == nil {
		after.SetUID(uuid.NewUUID())
		after.SetCreationTimestamp(metav1.Now())
		after.SetGeneration(1)
	} else {
		if status, has := before.Object["status"]; has {
			after.Object["status"] = status
		}
		if !equality.Semantic.DeepEqual(before.Object["spec"], after.Object["spec"]) {
			after.SetGeneration(before.GetGeneration() + 1)
		}
	}
	if !after.GetDeletionTimestamp().IsZero() && !slices.Contains(after.GetFinalizers(), engine.Finalizer) {
		return o.remove(ctx, before)
	}
	if o.put(after) {
		o.observe(before, after)
	}
	return fill(into, after)
}

// put stores an object as it is, and reports whether that changes anything.
func (o *overlay) put(object *unstructured.Unstructured) bool {
	k := keyOf(object)
	if before := o.objects[k]; before != nil && equality.Semantic.DeepEqual(before.Object, object.Object) {
		return false
	}
	o.writes++
	object.SetResourceVersion("plan-" + strconv.Itoa(o.writes))
	o.objects[k] = object
	return true
}

func (o *overlay) Create(ctx context.Context, object client.Object, _ ...client.CreateOption) error {
	created, err := o.generic(object)
	if err != nil {
		return err
	}
	if before, err := o.find(ctx, keyOf(created)); err != nil {
		return err
	} else if before != nil {
		return apierrors.NewAlreadyExists(k8sschema.GroupResource{Resource: created.GetKind()}, created.GetName())
	}
	return o.save(ctx, nil, created, object)
}

func (o *overlay) Update(ctx context.Context, object client.Object, _ ...client.UpdateOption) error {
	before, err := o.existing(ctx, client.ObjectKeyFromObject(object), object)
	if err != nil {
		return err
	}
	after, err := o.generic(object)
	if err != nil {
		return err
	}
	return o.save(ctx, before, after, object)
}

func (o *overlay) patched(ctx context.Context, object client.Object, patch client.Patch) (before, after *unstructured.Unstructured, err error) {
	if patch.Type() != types.MergePatchType {
		return nil, nil, errNotRehearsed
	}
	if before, err = o.existing(ctx, client.ObjectKeyFromObject(object), object); err != nil {
		return nil, nil, err
	}
	text, err := before.MarshalJSON()
	change, patchErr := patch.Data(object)
	if err = errors.Join(err, patchErr); err == nil {
		text, err = jsonpatch.MergePatch(text, change)
	}
	if err != nil {
		return nil, nil, err
	}
	after = &unstructured.Unstructured{}
	err = after.UnmarshalJSON(text)
	after.SetResourceVersion(before.GetResourceVersion())
	return before, after, err
}

func (o *overlay) Patch(ctx context.Context, object client.Object, patch client.Patch, _ ...client.PatchOption) error {
	before, after, err := o.patched(ctx, object, patch)
	if err != nil {
		return err
	}
	return o.save(ctx, before, after, object)
}

func (o *overlay) Apply(ctx context.Context, configuration runtime.ApplyConfiguration, opts ...client.ApplyOption) error {
	desired, generic := configuration.(runtime.Unstructured)
	if !generic {
		return errNotRehearsed
	}
	manager := new(client.ApplyOptions).ApplyOptions(opts).FieldManager
	object := &unstructured.Unstructured{Object: desired.UnstructuredContent()}
	err := o.apply(ctx, object, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager == manager && entry.Operation == metav1.ManagedFieldsOperationApply
	})
	desired.SetUnstructuredContent(object.Object)
	return err
}

// apply lays an object over what others have set. Unlike an API server it takes each list as one value.
func (o *overlay) apply(ctx context.Context, object *unstructured.Unstructured, isOurs func(metav1.ManagedFieldsEntry) bool) error {
	k := keyOf(object)
	before, err := o.find(ctx, k)
	if err != nil {
		return err
	}
	after := &unstructured.Unstructured{Object: map[string]any{}}
	if before != nil {
		after = before.DeepCopy()
		if last, again := o.applied[k]; again {
			last.dropFrom(after.Object)
		}
		for _, entry := range before.GetManagedFields() {
			if _, again := o.applied[k]; !again && entry.Subresource == "" && entry.FieldsV1 != nil && isOurs(entry) {
				ownedBy(entry).dropFrom(after.Object)
			}
		}
	}
	desired := object.DeepCopy()
	desired.SetResourceVersion("")
	lay(desired.Object, after.Object)
	if err := o.save(ctx, before, after, object); err != nil {
		return err
	}
	o.applied[k] = desired.Object
	return nil
}

// owned has a key for each field that a manager has set, and below it those of a map.
type owned map[string]any

func ownedBy(entry metav1.ManagedFieldsEntry) owned {
	var convert func(map[string]any) map[string]any
	convert = func(fields map[string]any) map[string]any {
		names := map[string]any{}
		for name, below := range fields {
			if name, isField := strings.CutPrefix(name, "f:"); isField {
				names[name] = convert(below.(map[string]any))
			}
		}
		return names
	}
	var fields map[string]any
	if text, err := entry.FieldsV1.MarshalJSON(); err != nil || json.Unmarshal(text, &fields) != nil {
		return nil
	}
	return convert(fields)
}

func (own owned) dropFrom(content map[string]any) {
	for name, fields := range own {
		below, _ := fields.(map[string]any)
		if inner, isMap := content[name].(map[string]any); isMap && len(below) > 0 {
			if owned(below).dropFrom(inner); len(inner) > 0 {
				continue
			}
		}
		delete(content, name)
	}
}

func lay(top, content map[string]any) {
	for name, value := range top {
		upper, isMap := value.(map[string]any)
		if lower, onMap := content[name].(map[string]any); isMap && onMap {
			lay(upper, lower)
		} else {
			content[name] = runtime.DeepCopyJSONValue(value)
		}
	}
}

// Delete waits for c5c3's finalizer alone. Other operators would take theirs off.
func (o *overlay) Delete(ctx context.Context, object client.Object, _ ...client.DeleteOption) error {
	before, err := o.existing(ctx, client.ObjectKeyFromObject(object), object)
	if err != nil || !before.GetDeletionTimestamp().IsZero() {
		return err
	}
	if !slices.Contains(before.GetFinalizers(), engine.Finalizer) {
		return o.remove(ctx, before)
	}
	after := before.DeepCopy()
	after.SetDeletionTimestamp(new(metav1.Now()))
	o.put(after)
	return nil
}

func (o *overlay) DeleteAllOf(ctx context.Context, like client.Object, opts ...client.DeleteAllOfOption) error {
	kind, err := o.GroupVersionKindFor(like)
	if err != nil {
		return err
	}
	options := new(client.DeleteAllOfOptions).ApplyOptions(opts)
	found, err := o.matching(ctx, kind, options.Namespace, options.LabelSelector)
	for _, object := range found {
		err = errors.Join(err, o.Delete(ctx, object))
	}
	return err
}

// remove is also the garbage collector.
func (o *overlay) remove(ctx context.Context, object *unstructured.Unstructured) (err error) {
	if schema.Of(object.GroupVersionKind()) != nil {
		for _, kind := range service.Kinds(steps.StatefulSetKind, steps.DaemonSetKind) {
			if _, listErr := o.matching(ctx, kind, object.GetNamespace(), labels.SelectorFromSet(labels.Set(kube.OwnedBy(object.GetKind(), object)))); !meta.IsNoMatchError(listErr) {
				err = errors.Join(err, listErr)
			}
		}
	}
	o.writes++
	o.objects[keyOf(object)] = nil
	delete(o.applied, keyOf(object))
	o.observe(object, nil)
	for _, child := range o.known(func(_ key, child *unstructured.Unstructured) bool {
		return slices.ContainsFunc(child.GetOwnerReferences(), func(owner metav1.OwnerReference) bool { return owner.UID == object.GetUID() })
	}) {
		err = errors.Join(err, client.IgnoreNotFound(o.Delete(ctx, child)))
	}
	return err
}

func (o *overlay) Status() client.SubResourceWriter { return o.SubResource("status") }

func (o *overlay) SubResource(name string) client.SubResourceClient { return subresource{o, name} }

// subresource takes patches of a status, and nothing else.
type subresource struct {
	*overlay
	name string
}

func (s subresource) Patch(ctx context.Context, object client.Object, patch client.Patch, _ ...client.SubResourcePatchOption) error {
	if s.name != "status" {
		return errNotRehearsed
	}
	before, patched, err := s.patched(ctx, object, patch)
	if err != nil {
		return err
	}
	after := before.DeepCopy()
	after.Object["status"] = patched.Object["status"]
	s.put(after)
	return fill(object, after)
}

func (subresource) Get(context.Context, client.Object, client.Object, ...client.SubResourceGetOption) error {
	return errNotRehearsed
}

func (subresource) Create(context.Context, client.Object, client.Object, ...client.SubResourceCreateOption) error {
	return errNotRehearsed
}

func (subresource) Update(context.Context, client.Object, ...client.SubResourceUpdateOption) error {
	return errNotRehearsed
}

func (subresource) Apply(context.Context, runtime.ApplyConfiguration, ...client.SubResourceApplyOption) error {
	return errNotRehearsed
}
