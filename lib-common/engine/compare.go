package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"reflect"
)

// Digest is a short, stable fingerprint of values that encode as JSON. It can be part of a name.
func Digest(values ...any) string {
	encoded, err := json.Marshal(values)
	if err != nil {
		panic(fmt.Sprintf("digest of a value that is not data: %v", err))
	}
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:5])
}

// contains reports whether live has all that is desired. Further map keys are the server's defaults
// or other people's fields; further list items are drift.
func contains(live, desired any) bool {
	switch desired := desired.(type) {
	case map[string]any:
		have, _ := live.(map[string]any)
		for key, value := range desired {
			if !contains(have[key], value) {
				return false
			}
		}
		return true
	case []any:
		have, _ := live.([]any)
		if len(have) != len(desired) {
			return false
		}
		for i := range desired {
			if !contains(have[i], desired[i]) {
				return false
			}
		}
		return true
	default:
		return reflect.DeepEqual(live, desired)
	}
}

// dropNulls removes what Go types without omitempty leave behind.
func dropNulls(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			if item == nil {
				delete(value, key)
			}
			dropNulls(item)
		}
	case []any:
		for _, item := range value {
			dropNulls(item)
		}
	}
}

// dropEmptied leaves out each map that is about to lose its last key. Applied empty, it would turn into null and be refused.
func dropEmptied(live, desired map[string]any) {
	for key, value := range desired {
		want, isMap := value.(map[string]any)
		if have, _ := live[key].(map[string]any); isMap && len(have) > 0 {
			dropEmptied(have, want)
			if len(want) == 0 {
				delete(desired, key)
			}
		}
	}
}
