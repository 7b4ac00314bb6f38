package osloconf

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/testenv/awkward"
)

var substitution = regexp.MustCompile(`\$(\$|\{[^}]*\}|\w+)`)

// readBack follows oslo.config's rules for one value. The suite faults checks the same texts against the real library.
func readBack(value string) string {
	value = strings.TrimSpace(value)
	if len(value) > 1 && value[0] == value[len(value)-1] && strings.ContainsAny(value[:1], `"'`) {
		value = value[1 : len(value)-1]
	}
	return substitution.ReplaceAllStringFunc(strings.ReplaceAll(value, `\$`, "$$"), func(match string) string {
		if match == "$$" {
			return "$"
		}
		return "<another option's value>"
	})
}

func TestAnyTextIsReadBack(t *testing.T) {
	for _, value := range awkward.Texts(5000) {
		text, err := File{"section": {"option": value}}.Render()
		require.NoError(t, err, "%q", value)
		lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
		require.Len(t, lines, 2, "%q", value)
		require.Equal(t, value, readBack(strings.TrimPrefix(lines[1], "option =")), "written as %s", lines[1])
	}
}

func TestALineBreakAnywhereIsRefusedAndNotQuoted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range awkward.Texts(200) {
		for _, bad := range []string{"\n", "\r", "\v", "\x00", "\u0085", "\u2028", "\xff"} {
			cut := random.IntN(len(text) + 1)
			value := "hidden" + text[:cut] + bad + text[cut:]
			for _, file := range []File{{"a": {"b": value}}, {"a": {"b": Repeat{"fine", value}}}} {
				_, err := file.Render()
				require.ErrorContains(t, err, "a.b", "%q", value)
				require.NotContains(t, err.Error(), "hidden")
			}
		}
	}
}

func fromJSON(t *testing.T, text string) (File, error) {
	t.Helper()
	var config commonv1.Config
	require.NoError(t, json.Unmarshal([]byte(text), &config))
	return FromSpec(config)
}

func TestOverridesWinWhateverTheSectionsCase(t *testing.T) {
	overrides, err := fromJSON(t, `{"default": {"debug": true, "big": 10000000, "ratio": 1.5},
		"PCI": {"alias": {"repeat": ["a,b", "c"]}, "list": ["x", 2]}}`)
	require.NoError(t, err)
	file := File{Default: {"debug": false, "host": "h"}}
	file.Merge(overrides)

	text, err := file.Render()
	require.NoError(t, err)
	assert.Equal(t, "[DEFAULT]\nbig = 10000000\ndebug = true\nhost = h\nratio = 1.5\n\n[pci]\nalias = a,b\nalias = c\nlist = x,2\n\n", text)
}

func TestBadOverridesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`{"a]\n[b": {"c": 1}}`:              "is not a section name",
		`{"a": {"b = c\nd": 1}}`:            "is not an option name",
		`{"a": {"b": null}}`:                "a.b: the value must be",
		`{"a": {"b": {"c": 1}}}`:            "a.b: the value must be",
		`{"a": {"b": [["c"]]}}`:             "a.b: the value must be",
		`{"a": {"b": ["c,d"]}}`:             "a.b: a list item holds a comma",
		`{"a": {"b": {"repeat": "twice"}}}`: "a.b: the value must be",
	} {
		_, err := fromJSON(t, text)
		assert.ErrorContains(t, err, want, text)
	}
}
