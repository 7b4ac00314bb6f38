package definition

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const ours = "operators/x/images/x.yaml"

func workspace(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	write := func(name, content string) {
		require.NoError(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	write("images/definitions/base.yaml", "{user: nobody, env: {A: base, B: base}}")
	for name, content := range files {
		write(name, content)
	}
	return dir
}

func TestChildrenInheritTheRuntime(t *testing.T) {
	set, err := Load(workspace(t, map[string]string{
		"images/definitions/middle.yaml": "{from: base, entrypoint: [serve], env: {B: middle}}",
		ours:                             "{from: middle, tag: '1', user: root}",
	}))
	require.NoError(t, err)
	assert.Equal(t, []string{"x"}, set.ImageNames())
	assert.Equal(t, []*Definition{set["base"], set["middle"], set["x"]}, set.Lineage(set["x"]))
	runtime := set.Runtime(set["x"])
	assert.Equal(t, "root", runtime.User)
	assert.Equal(t, []string{"serve"}, runtime.Entrypoint)
	assert.Equal(t, []string{"A=base", "B=middle"}, runtime.Environ())
}

func TestAnOperatorIsTaggedWithItsChartsAppVersion(t *testing.T) {
	set, err := Load(workspace(t, map[string]string{
		ours:                  "{goPackage: operators/x/cmd, chart: charts/x}",
		"charts/x/Chart.yaml": "{version: 1.0.0, appVersion: 2.3.4}",
	}))
	require.NoError(t, err)
	assert.Equal(t, "2.3.4", set["x"].Tag)
}

func TestBadDefinitionsAreRefusedWithTheirFileAndCause(t *testing.T) {
	for text, cause := range map[string]string{
		"{from: base, pakages: [a]}":               `unknown field "pakages"`,
		"{tag: '1'}":                               "one of from and goPackage",
		"{from: nowhere}":                          `no Debian layer named "nowhere"`,
		"{from: x}":                                "x -> x is a cycle",
		"{from: base, tag: 'a b'}":                 "not a valid tag",
		"{from: base, packages: [--purge]}":        `"--purge" is not a Debian package name`,
		"{from: base, remove: [/etc/../../home]}":  "not a clean absolute path",
		"{from: base, remove: [/]}":                "not a clean absolute path",
		"{from: base, copy: {/a: b}}":              "not a clean absolute path",
		"{from: base, take: {/a: 'base:b'}}":       "not a clean absolute path",
		"{from: base, take: {/a: 'nowhere:/b'}}":   `no Debian layer named "nowhere"`,
		"{from: base, take: {/a: 'x:/b'}}":         "x takes files itself",
		"{goPackage: cmd}":                         "must be set together",
		"{goPackage: cmd, chart: c, tag: '1'}":     "one of chart and tag",
		"{goPackage: cmd, chart: c, user: nobody}": "no other field",
		"{goPackage: cmd, chart: absent}":          "absent/Chart.yaml",
	} {
		_, err := Load(workspace(t, map[string]string{ours: text}))
		assert.ErrorContains(t, err, cause, text)
		assert.ErrorContains(t, err, ours, text)
	}
}

func TestBadWorkspacesAreRefused(t *testing.T) {
	_, err := Load(t.TempDir())
	assert.ErrorContains(t, err, "is not the root of the repository")
	_, err = Load(workspace(t, map[string]string{ours: "from: base", "images/definitions/x.yaml": "from: base"}))
	assert.ErrorContains(t, err, "x is already defined")
	_, err = Load(workspace(t, map[string]string{"images/definitions/base.yaml": "omit: [perl]"}))
	assert.ErrorContains(t, err, "only from packages")
}

func TestFileModesDoNotDependOnTheUmask(t *testing.T) {
	dir := workspace(t, map[string]string{
		ours:                       "{from: base, files: {/a: plain, /b: tool}}",
		"operators/x/images/plain": "1",
		"operators/x/images/tool":  "2",
	})
	require.NoError(t, os.Chmod(filepath.Join(dir, "operators/x/images/tool"), 0o700))
	set, err := Load(dir)
	require.NoError(t, err)
	files, err := set["x"].ReadFiles()
	require.NoError(t, err)
	assert.Equal(t, map[string]File{"/a": {[]byte("1"), 0o644}, "/b": {[]byte("2"), 0o755}}, files)
}
