// Package schema does to c5c3's resources what an API server would: it fills in defaults, and refuses what the CRD does.
package schema

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/charts"
	"github.com/c5c3/c5c3/lib-common/suggest"
)

// Kind is one of c5c3's.
type Kind struct {
	schema.GroupVersionKind
	Namespaced bool
	structure  *structural.Structural
	values     validation.SchemaValidator
	rules      func() *cel.Validator
}

// groups parses a group's CRDs when it is first asked for, since all of them would take most of a second.
var groups = sync.OnceValue(func() map[string]func() []*Kind {
	files := map[string][]string{}
	paths, _ := fs.Glob(charts.CRDs, "*/generated/crds/*.yaml") // Only a bad pattern fails.
	for _, file := range paths {
		group, _, _ := strings.Cut(path.Base(file), "_")
		files[group] = append(files[group], file)
	}
	loaders := map[string]func() []*Kind{}
	for group, paths := range files {
		loaders[group] = sync.OnceValue(func() (kinds []*Kind) {
			for _, file := range paths {
				kind, err := load(file)
				if err != nil {
					panic(fmt.Sprintf("the built-in %s is damaged: %v", file, err))
				}
				kinds = append(kinds, kind)
			}
			return kinds
		})
	}
	return loaders
})

// Groups lists the API groups of c5c3's operators.
func Groups() []string { return slices.Sorted(maps.Keys(groups())) }

// KindsIn is empty for someone else's group.
func KindsIn(group string) []*Kind {
	if kinds := groups()[group]; kinds != nil {
		return kinds()
	}
	return nil
}

// Of is nil for a kind that is not c5c3's.
func Of(wanted schema.GroupVersionKind) *Kind {
	for _, kind := range KindsIn(wanted.Group) {
		if kind.GroupVersionKind == wanted {
			return kind
		}
	}
	return nil
}

func load(file string) (*Kind, error) {
	var crd apiextensionsv1.CustomResourceDefinition
	text, err := charts.CRDs.ReadFile(file)
	if err == nil {
		err = yaml.Unmarshal(text, &crd)
	}
	if err != nil {
		return nil, err
	}
	version, properties := crd.Spec.Versions[0], &apiextensions.JSONSchemaProps{}
	delete(version.Schema.OpenAPIV3Schema.Properties, "status")
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, properties, nil); err != nil {
		return nil, err
	}
	k := &Kind{
		GroupVersionKind: schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind},
		Namespaced:       crd.Spec.Scope == apiextensionsv1.NamespaceScoped,
	}
	if k.structure, err = structural.NewStructural(properties); err != nil {
		return nil, err
	}
	k.rules = sync.OnceValue(func() *cel.Validator { return cel.NewValidator(k.structure, true, celconfig.PerCallLimit) })
	k.values, _, err = validation.NewSchemaValidator(properties)
	return k, err
}

// Admit gives an object its defaults, and drops its status and its unknown fields. old is nil for a new object.
func (k *Kind) Admit(ctx context.Context, object, old *unstructured.Unstructured) field.ErrorList {
	delete(object.Object, "status")
	errs := k.checkMetadata(object)
	for _, name := range slices.Sorted(maps.Keys(object.Object)) {
		if name != "metadata" {
			errs = append(errs, dropUnknown(object.Object, name, k.structure, field.NewPath(name))...)
		}
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(object.Object, k.structure)
	defaulting.Default(object.Object, k.structure)

	errs = append(errs, validation.ValidateCustomResource(nil, object.Object, k.values)...)
	errs = append(errs, listtype.ValidateListSetsAndMaps(nil, k.structure, object.Object)...)
	// A rule may fail in a way of its own on what the schema has refused.
	if slices.ContainsFunc(errs, func(err *field.Error) bool {
		return err.Type == field.ErrorTypeTypeInvalid || err.Type == field.ErrorTypeRequired
	}) {
		return errs
	}
	var before any
	if old != nil {
		before = old.Object
	}
	broken, _ := k.rules().Validate(ctx, nil, k.structure, object.Object, before, celconfig.RuntimeCELCostBudget)
	return append(errs, broken...)
}

func (k *Kind) checkMetadata(object *unstructured.Unstructured) (errs field.ErrorList) {
	at := field.NewPath("metadata")
	meta, _, unknown, err := objectmeta.GetObjectMetaWithOptions(object.Object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return field.ErrorList{field.TypeInvalid(at, field.OmitValueType{}, err.Error())}
	}
	for _, name := range unknown {
		nearest := suggest.Nearest(strings.TrimPrefix(name, "metadata."), slices.Values([]string{"name", "namespace", "labels", "annotations"}))
		errs = append(errs, field.Forbidden(field.NewPath(name), "unknown field"+suggest.Hint(nearest)))
	}
	if meta == nil {
		meta = &metav1.ObjectMeta{}
	}
	meta.ManagedFields = nil
	return append(errs, apivalidation.ValidateObjectMeta(meta, meta.Namespace != "", apivalidation.NameIsDNSSubdomain, at)...)
}

// dropUnknown is the API server's pruning, with the names that could have been meant.
func dropUnknown(parent map[string]any, name string, of *structural.Structural, at *field.Path) field.ErrorList {
	if known, found := of.Properties[name]; found {
		return dropUnknownIn(parent[name], &known, at)
	} else if of.AdditionalProperties != nil {
		return dropUnknownIn(parent[name], of.AdditionalProperties.Structural, at)
	} else if of.XPreserveUnknownFields {
		return nil
	}
	delete(parent, name)
	return field.ErrorList{field.Forbidden(at, "unknown field"+suggest.Hint(instead(name, of)))}
}

// instead also looks one level down, for a field that lacks its parent.
func instead(name string, of *structural.Structural) string {
	var below []string
	for _, parent := range slices.Sorted(maps.Keys(of.Properties)) {
		if _, there := of.Properties[parent].Properties[name]; there {
			below = append(below, parent+"."+name)
		}
	}
	if len(below) > 0 {
		return strings.Join(below, " or ")
	}
	return suggest.Nearest(name, maps.Keys(of.Properties))
}

func dropUnknownIn(value any, of *structural.Structural, at *field.Path) (errs field.ErrorList) {
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if of != nil && of.Type == "object" {
				errs = append(errs, dropUnknown(value, name, of, at.Child(name))...)
			}
		}
	case []any:
		for i := 0; of != nil && i < len(value); i++ {
			errs = append(errs, dropUnknownIn(value[i], of.Items, at.Index(i))...)
		}
	}
	return errs
}
