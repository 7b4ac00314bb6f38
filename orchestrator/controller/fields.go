package controller

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
)

// fields is part of a service's spec. The ControlPlane does not import the services' Go types,
// since their operators are released separately.
type fields map[string]any

// nameKeys are the keys that name an item of a list.
var nameKeys = []string{"name", "physicalNetwork"}

// fieldsOf gives a map the plain types of an unstructured object.
func fieldsOf(value any) fields {
	var plain map[string]any
	encoded, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(encoded, &plain)
	}
	if err != nil {
		panic(fmt.Sprintf("fields of a value that is not a JSON object: %v", err))
	}
	return plain
}

func (f fields) get(path ...string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(f, path...)
	return value
}

func (f fields) has(path ...string) bool { return f.get(path...) != nil }

// text is empty for a field that is absent or no string. The service's own schema reports that.
func (f fields) text(path ...string) string {
	text, _ := f.get(path...).(string)
	return text
}

func (f fields) set(value any, path ...string) {
	parent := map[string]any(f)
	for _, key := range path[:len(path)-1] {
		if parent[key] == nil {
			parent[key] = map[string]any{}
		}
		parent = parent[key].(map[string]any)
	}
	parent[path[len(path)-1]] = value
}

// under returns the fields with an overlay on top, and changes neither.
func (f fields) under(overlay fields) fields {
	merged := fields{}
	maps.Copy(merged, f)
	for key, value := range overlay {
		if merged[key] = merge(f[key], value); value == nil {
			delete(merged, key)
		}
	}
	return merged
}

func merge(base, overlay any) any {
	switch overlay := overlay.(type) {
	case map[string]any:
		below, _ := base.(map[string]any)
		return map[string]any(fields(below).under(overlay))
	case []any:
		if below, _ := base.([]any); len(below) > 0 && len(overlay) > 0 && !slices.ContainsFunc(slices.Concat(below, overlay), isUnnamed) {
			return mergeByName(below, overlay)
		}
	}
	return overlay
}

func mergeByName(base, overlay []any) []any {
	merged := slices.Clone(base)
	for _, item := range overlay {
		if i := slices.IndexFunc(base, func(other any) bool { return nameOf(other) == nameOf(item) }); i >= 0 {
			merged[i] = merge(merged[i], item)
		} else {
			merged = append(merged, item)
		}
	}
	return merged
}

func nameOf(item any) string {
	object, _ := item.(map[string]any)
	for _, key := range nameKeys {
		if name := fields(object).text(key); name != "" {
			return name
		}
	}
	return ""
}

func isUnnamed(item any) bool { return nameOf(item) == "" }
