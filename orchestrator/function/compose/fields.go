package compose

import (
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"fmt"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"google.golang.org/protobuf/types/known/structpb"
)

// fields is part of an object whose Go types we do not have, or that others add to.
type fields = map[string]any

// encode panics on a value that is not data, since no input can make one.
func encode(value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}

// convert goes through JSON, as the API server would.
func convert(from, into any) error { return json.Unmarshal(encode(from), into) }

func convertStrictly(from, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(encode(from)))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

func toStruct(value any) (*structpb.Struct, error) {
	result := &structpb.Struct{}
	return result, result.UnmarshalJSON(encode(value))
}

// layered lays each object over those before it. Maps merge, lists replace, and null removes.
func layered(layers ...any) fields {
	merged := []byte("{}")
	var result fields
	var err error
	for _, layer := range layers {
		if patch := encode(layer); err == nil && string(patch) != "null" {
			merged, err = jsonpatch.MergePatch(merged, patch)
		}
	}
	if err != nil || json.Unmarshal(merged, &result) != nil {
		panic(fmt.Sprintf("layers that are not JSON objects: %v", err))
	}
	return result
}

// digest is up to 52 letters and digits.
func digest(value any, length int) string {
	sum := sha256.Sum256(encode(value))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:length])
}

// shortened has at most limit characters, of which the last ones stand for identity.
func shortened(name string, limit int, identity any, digits int) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '.' })
	name = strings.Join(words, "-")
	return strings.TrimRight(name[:min(len(name), limit-digits-1)], "-") + "-" + digest(identity, digits)
}
