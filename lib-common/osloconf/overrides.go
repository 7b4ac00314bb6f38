package osloconf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

var errShape = errors.New("the value must be a string, number or boolean, a list of those, or {repeat: [...]}")

// FromSpec reads the overrides of a resource, and refuses any that could not be rendered.
func FromSpec(config commonv1.Config) (File, error) {
	file := File{}
	for _, section := range slices.Sorted(maps.Keys(config)) {
		for _, option := range slices.Sorted(maps.Keys(config[section])) {
			value, err := decode(config[section][option].Raw)
			if err != nil {
				return nil, fmt.Errorf("%s.%s: %w", section, option, err)
			}
			file.Set(section, Options{option: value})
		}
	}
	_, err := file.Render()
	return file, err
}

func decode(raw []byte) (any, error) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber() // or 10000000 would be written as 1e+07
	var value any
	if decoder.Decode(&value) != nil {
		return nil, errShape
	}
	switch value := value.(type) {
	case []any:
		items, err := scalars(value...)
		return List(items), err
	case map[string]any:
		repeated, ok := value["repeat"].([]any)
		if !ok || len(value) != 1 {
			return nil, errShape
		}
		items, err := scalars(repeated...)
		return Repeat(items), err
	default:
		_, err := scalars(value)
		return value, err
	}
}

func scalars(values ...any) ([]string, error) {
	texts := make([]string, len(values))
	for i, value := range values {
		switch value.(type) {
		case string, bool, json.Number:
			texts[i] = fmt.Sprint(value)
		default:
			return nil, errShape
		}
	}
	return texts, nil
}
