package debian

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/images/internal/definition"
)

func TestOmittedPackagesAreProvidedAtTheArchivesVersion(t *testing.T) {
	const records = "Package: perl\nVersion: 5.40.1-6\nDescription: x\n Version: 9\n\nPackage: udev\nVersion: 1:257-1\n"
	field, err := provides([]string{"udev", "perl"}, records)
	require.NoError(t, err)
	assert.Equal(t, "udev (= 1:257-1), perl (= 5.40.1-6)", field)

	_, err = provides([]string{"perl", "pearl"}, records)
	assert.ErrorContains(t, err, `no package "pearl"`)
}

func TestRemoveMatchesGlobsAndDanglingLinks(t *testing.T) {
	tree := t.TempDir()
	for _, dir := range []string{"a.log/inner", "kept"} {
		require.NoError(t, os.MkdirAll(filepath.Join(tree, dir), 0o755))
	}
	require.NoError(t, os.Symlink("absent", filepath.Join(tree, "link")))
	require.NoError(t, removeMatches(tree, []string{"/*.log", "/link", "/never/there"}))
	left, err := filepath.Glob(filepath.Join(tree, "*"))
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join(tree, "kept")}, left)
}

func TestAnAbsoluteLinkDoesNotLeadOutOfTheTree(t *testing.T) {
	tree, outside := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(outside, "file"), nil, 0o644))
	require.NoError(t, os.Symlink(outside, filepath.Join(tree, "run")))

	require.NoError(t, removeMatches(tree, []string{"/run/*", "/run/file"}))
	assert.FileExists(t, filepath.Join(outside, "file"))
	assert.Error(t, addFiles(tree, &definition.Contents{}, map[string]definition.File{"/run/new": {Mode: 0o644}}))
	assert.NoFileExists(t, filepath.Join(outside, "new"))
}

func TestCopyingAMissingFileNamesIt(t *testing.T) {
	err := addFiles(t.TempDir(), &definition.Contents{Copy: map[string]string{"/etc/a": "/usr/share/paste.ini"}}, nil)
	assert.ErrorContains(t, err, "usr/share/paste.ini")
}
