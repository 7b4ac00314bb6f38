package command

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/c5c3/c5c3/cli/internal/manifest"
	"github.com/c5c3/c5c3/cli/internal/scaffold"
)

// run returns both output streams as one.
func run(t *testing.T, input string, args ...string) (string, int) {
	var out bytes.Buffer
	code := Run(t.Context(), append([]string{"c5c3ctl"}, args...), genericiooptions.IOStreams{In: strings.NewReader(input), Out: &out, ErrOut: &out})
	return out.String(), code
}

func judged(t *testing.T, input string, args ...string) (v verdict) {
	t.Helper()
	out, code := run(t, input, append([]string{"validate", "-f", "-", "-o", "json"}, args...)...)
	require.NoError(t, json.Unmarshal([]byte(out), &v), out)
	assert.Equal(t, v.Valid, code == 0, "the exit code")
	return v
}

// savings are the ways in which editors save a file. None moves a line.
func savings(t *testing.T, text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	require.NoError(t, err)
	return map[string]string{
		"CRLF": crlf, "a byte-order mark": "\ufeff" + text, "both": "\ufeff" + crlf, "UTF-16": wide, "no last newline": strings.TrimSpace(text),
		"a last separator": text + "---\n", "an end marker": text + "...\n", "spaces at the ends": regexp.MustCompile(`(?m)(^---|[}:\]])$`).ReplaceAllString(text, "$1  "),
	}
}

func TestTheExamplesAreValidHoweverTheyAreSaved(t *testing.T) {
	files, err := filepath.Glob("../../docs/examples/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		want := judged(t, string(text))
		assert.Empty(t, want.Problems, file)

		saved := savings(t, string(text))
		documents, _ := manifest.Read(file, bytes.NewReader(text))
		var objects []any
		for _, document := range documents {
			indented, err := json.MarshalIndent(document.Object, "", "\t")
			require.NoError(t, err)
			saved["JSON"], objects = saved["JSON"]+string(indented)+"\n", append(objects, document.Object)
		}
		list, err := json.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": objects})
		require.NoError(t, err)
		saved["a List"] = string(list)
		for way, text := range saved {
			assert.Equal(t, want, judged(t, text), "%s with %s", file, way)
		}
	}
}

const cloud = `apiVersion: v1
kind: Namespace
metadata: {name: openstack}
---
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata: {name: cloud}
spec:
`

func TestEachMistakeIsNamedOnItsLine(t *testing.T) {
	const nova = cloud + "  services:\n    nova:\n"
	for text, want := range map[string]string{
		cloud + "  relase: '2025.1'":                                 "9: spec.relase: unknown field; did you mean release?",
		cloud + "  release: 2025.1":                                  "9: spec.release: must be of type string: put it in quotes",
		cloud + "  region: north":                                    "9: spec.region: unknown field; did you mean global.region?",
		cloud + "  deletionPolicy: retain":                           "9: spec.deletionPolicy: must be one of Retain, Delete; did you mean Retain?",
		cloud + "  infrastructure:\n    mariadb: {replicas: 2}":      "10: spec.infrastructure.mariadb",
		cloud + "  services:\n    cindr: {}":                         "10: spec.services.cindr: unknown service; did you mean cinder?",
		cloud + "  services:\n    placement: {enabled: false}":       "nova needs placement",
		cloud + "  services:\n    glance:\n      replicas: -1":       "11: spec.services.glance.replicas: should be greater than or equal to",
		nova + "      api:\n        replicaz: 2":                     "12: spec.services.nova.api.replicaz: unknown field; did you mean replicas?",
		nova + "      config:\n        DEFAULT:\n          debg: 1":  "13: spec.services.nova.config.DEFAULT.debg: unknown option; did you mean debug?",
		nova + "      config:\n        database: {max_pool_size: a}": "12: spec.services.nova.config.database.max_pool_size: must be a whole number",
		strings.Replace(cloud, "ControlPlane", "Controlplane", 1):    "6: kind: unknown kind; did you mean ControlPlane?",
		strings.Replace(cloud, "v1alpha1", "v1", 1):                  "5: apiVersion: for a ControlPlane it is c5c3.io/v1alpha1",
	} {
		text += "\n"
		v := judged(t, text)
		if assert.Len(t, v.Problems, 1, text) {
			assert.Contains(t, v.Problems[0].String(), want)
		}
		assert.False(t, v.Valid, text)
		assert.Equal(t, 1, v.PassedOver)
		for way, saved := range savings(t, text) {
			assert.Equal(t, v, judged(t, saved), "%s with %s", text, way)
		}
	}
}

func TestACustomImageMayHaveMoreOptions(t *testing.T) {
	v := judged(t, cloud+"  services: {nova: {config: {vendor: {fast: true}}}}", "--custom-images")
	assert.True(t, v.Valid)
	assert.Len(t, v.Problems, 1)
}

func TestInitWritesAValidCloud(t *testing.T) {
	for _, size := range scaffold.Sizes() {
		for _, services := range append(scaffold.Services(), strings.Join(scaffold.Services(), ",")) {
			text, code := run(t, "", "init", "--size", size, "--services", services)
			require.Zero(t, code, "%s, %s: %s", size, services, text)
			assert.Contains(t, text, "\n    "+strings.Split(services, ",")[0]+":")
		}
	}

	text, _ := run(t, "", "init", "no", "-n", "2025")
	withExamples := regexp.MustCompile(`(?m)^  # ( *[a-zA-Z]+:.*)$`).ReplaceAllString(text, "  $1")
	require.Contains(t, withExamples, "\n  backup:\n")
	assert.Equal(t, verdict{Valid: true, Checked: 1, Problems: []manifest.Problem{}}, judged(t, withExamples))
}

func TestABadCommandLineFails(t *testing.T) {
	for line, want := range map[string]string{
		"init --services=cindr":   "did you mean cinder?",
		"init --size=huge":        "the sizes are small, medium, large",
		"init Not_A_Name":         "metadata.name",
		"validate":                `"filename" not set`,
		"validate -f absent.yaml": "absent.yaml: no such file or directory",
		"validate -f - -o xml":    "the formats are json and yaml",
		"stats":                   "status",
	} {
		out, code := run(t, "", strings.Fields(line)...)
		assert.Equal(t, 1, code, line)
		assert.Contains(t, out, want)
	}
}

func TestCompletion(t *testing.T) {
	out, _ := run(t, "", "__complete", "rotate", "--type", "")
	assert.Contains(t, out, "\nfernetKeys\n")
}
