package controller

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

func TestOverlays(t *testing.T) {
	for _, test := range []struct{ name, base, overlay, want string }{
		{"maps merge", `{"a": {"b": 1, "c": 2}}`, `{"a": {"c": 3}}`, `{"a": {"b": 1, "c": 3}}`},
		{"null removes", `{"a": {"b": 1}, "c": 2}`, `{"a": {"b": null}, "c": null}`, `{"a": {}}`},
		{"plain lists replace", `{"a": [1, 2]}`, `{"a": [3]}`, `{"a": [3]}`},
		{"an empty list replaces", `{"a": [{"name": "x"}]}`, `{"a": []}`, `{"a": []}`},
		{
			"named items merge", `{"a": [{"name": "x", "b": 1}, {"name": "y"}]}`, `{"a": [{"name": "z"}, {"name": "x", "c": 2}]}`,
			`{"a": [{"name": "x", "b": 1, "c": 2}, {"name": "y"}, {"name": "z"}]}`,
		},
		{"enabled is not a field of the service", `{}`, `{"enabled": true, "big": 9007199254740993}`, `{"big": 9007199254740993}`},
	} {
		var overlay c5c3v1.Overlay
		require.NoError(t, json.Unmarshal([]byte(test.overlay), &overlay))
		written, err := json.Marshal(overlay)
		require.NoError(t, err)
		assert.JSONEq(t, test.overlay, string(written), test.name)
		assert.Equal(t, fieldsOf(json.RawMessage(test.want)), fieldsOf(json.RawMessage(test.base)).under(fieldsOf(overlay.Fields)), test.name)
	}
}

func randomFields(random *rand.Rand, depth int) map[string]any {
	object := map[string]any{}
	for _, key := range []string{"a", "b", "c"}[:random.IntN(4)] {
		switch choice := random.IntN(4); {
		case choice == 0 && depth > 0:
			object[key] = randomFields(random, depth-1)
		case choice == 1 && depth > 0:
			item := randomFields(random, depth-1)
			item["name"] = []string{"x", "y"}[random.IntN(2)]
			object[key] = []any{item}
		default:
			object[key] = random.Int64N(3)
		}
	}
	return object
}

func TestAnOverlayChangesNeitherSideAndCanBeRepeated(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 9))
	for range 2000 {
		base, overlay := fields(randomFields(random, 3)), fields(randomFields(random, 3))
		baseBefore, overlayBefore := fieldsOf(base), fieldsOf(overlay)
		merged := base.under(overlay)

		require.Equal(t, baseBefore, base)
		require.Equal(t, overlayBefore, overlay)
		require.Equal(t, merged, merged.under(overlay))
		require.Equal(t, base, base.under(nil))
	}
}
