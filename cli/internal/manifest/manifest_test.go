package manifest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/lib-common/testenv/awkward"
)

const object = "apiVersion: v1\nkind: Thing\n"

func read(text string) ([]Document, []Problem) { return Read("f", strings.NewReader(text)) }

func TestAFieldIsFoundOnItsLine(t *testing.T) {
	documents, problems := read(object + "---\n# 4\n" + object + `shared: &shared
  size: 8
spec:
  cells:
    - name: first
    - name: second
      a.b: 13
  merged:
    <<: *shared
  config: {DEFAULT: {debug: 16}}
`)
	require.Empty(t, problems)
	for field, line := range map[string]int{
		"kind": 6, "spec.cells[0].name": 11, "spec.cells[second]": 12, "spec.cells[1].a.b": 13, "spec.merged.size": 8, "spec.merged.absent.below": 14,
		"spec.config.default.debug": 16, "absent": 5,
	} {
		assert.Equal(t, line, documents[1].Problem(field, "").Line, field)
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	var bomb strings.Builder
	bomb.WriteString(object + "a0: &a0 [x, x]\n")
	for i := range 60 {
		fmt.Fprintf(&bomb, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	megabyte := "a: &a " + strings.Repeat("x", 1<<20) + "\n"
	for name, test := range map[string]struct{ text, want string }{
		"empty":                      {"# nothing\n---\n", "f: it holds no object"},
		"too large":                  {object + "#" + strings.Repeat("x", MaxSize), "f: it is larger than 10 MiB"},
		"aliases that double":        {bomb.String(), "its aliases expand to more than 10 MiB"},
		"an alias of itself":         {object + "a: &a [*a]", "f:3: its aliases expand"},
		"aliases in many documents":  {strings.Repeat(object+megabyte+"b: [*a, *a, *a, *a]\n---\n", 3), "f:14: its aliases expand"},
		"nested without end":         {object + "a: " + strings.Repeat("[", 1<<20), "not valid YAML or JSON"},
		"a tab, in a later document": {object + "---\n" + object + "spec:\n\ta: 1", "f:7: not valid YAML or JSON"},
		"a key twice":                {object + "spec: {}\nspec: {}", `f:4: the key "spec" is on line 3 already`},
		"a key twice in JSON":        {"{\"apiVersion\": \"v1\",\n\"kind\": \"a\",\n\"kind\": \"b\"}", `f:3: the key "kind" is on line 2 already`},
		"no kind":                    {"a: b", "f:1: not a Kubernetes object"},
		"a list's item":              {"apiVersion: v1\nkind: List\nitems:\n- 7", "f:4: not a Kubernetes object"},
	} {
		if _, problems := read(test.text); assert.Len(t, problems, 1, name) {
			assert.Contains(t, problems[0].String(), test.want, name)
		}
	}
}

func TestAnyTextIsReadBack(t *testing.T) {
	for _, text := range append(awkward.Texts(200), "---", "a\n---\nb", "a\r\nb", "\ufeff", "yes") {
		want := map[string]any{"apiVersion": "v1", "kind": "Thing", "spec": map[string]any{text: text}}
		saved, err := yaml.Marshal(want)
		require.NoError(t, err)
		documents, problems := read(string(saved) + "---\n" + string(saved))
		require.Empty(t, problems, "%q", text)
		require.Len(t, documents, 2, "%q", text)
		assert.Equal(t, want, documents[1].Object)
	}
}

func TestADamagedFileGivesObjectsOrProblems(t *testing.T) {
	const whole = object + "spec: &s {a: [1, {name: b}], c: \"d\"}\nmore: {<<: *s}\n---\n{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": [{}]}\n"
	random, pieces := rand.New(rand.NewPCG(1, 2)), append(awkward.Texts(50), "\n", "\x00", "\xff", "*s", "&s ", "? ", "!!binary ", "---\n", "...\n")
	for range 3000 {
		at := random.IntN(len(whole))
		text := whole[:at] + pieces[random.IntN(len(pieces))] + whole[min(at+random.IntN(6), len(whole)):]
		documents, problems := read(text)
		for _, document := range documents {
			problems = append(problems, document.Problem("more.a[b].name", ""))
		}
		require.NotEmpty(t, problems, "%q", text)
		for _, problem := range problems {
			require.LessOrEqual(t, problem.Line, strings.Count(text, "\n")+1, "%q", text)
		}
	}
}
