package layer

import (
	"archive/tar"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func packed(t *testing.T, tree string) map[string]*tar.Header {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, Save(dir, func(w io.Writer) error { return Pack(w, tree) }))
	layer, err := Open(dir)
	require.NoError(t, err)

	file, err := os.Open(filepath.Join(dir, tarFile))
	require.NoError(t, err)
	defer file.Close()
	digest, size, err := v1.SHA256(file)
	require.NoError(t, err)
	assert.Equal(t, &stored{path: file.Name(), digest: digest, size: size}, layer)

	content, err := layer.Uncompressed()
	require.NoError(t, err)
	defer content.Close()
	headers := map[string]*tar.Header{}
	for archive := tar.NewReader(content); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return headers
		}
		require.NoError(t, err)
		headers[header.Name] = header
	}
}

func TestPackKeepsModesLinksAndWholeSeconds(t *testing.T) {
	tree := t.TempDir()
	source := filepath.Join(tree, "tmp", "a.py")
	modified := time.Unix(1000, 900_000_000)
	require.NoError(t, errors.Join(
		os.Mkdir(filepath.Dir(source), 0o755),
		os.Chmod(filepath.Dir(source), os.ModeSticky|0o777),
		os.WriteFile(source, []byte("pass"), 0o600),
		os.Chtimes(source, modified, modified),
		os.Link(source, filepath.Join(tree, "twin")),
		os.Symlink("/elsewhere", filepath.Join(tree, "link")),
		unix.Mkfifo(filepath.Join(tree, "pipe"), 0o600),
	))

	headers := packed(t, tree)
	require.Len(t, headers, 4)
	assert.EqualValues(t, 0o1777, headers["tmp/"].Mode)
	assert.EqualValues(t, 4, headers["tmp/a.py"].Size)
	assert.EqualValues(t, 1000, headers["tmp/a.py"].ModTime.Unix())
	assert.Equal(t, "tmp/a.py", headers["twin"].Linkname)
	assert.Equal(t, "/elsewhere", headers["link"].Linkname)
}

func TestPackTurnsADeletionIntoAWhiteout(t *testing.T) {
	tree := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(tree, "etc"), 0o755))
	// Linux lets any user make the device 0:0, which is how overlayfs marks a deletion.
	if err := unix.Mknod(filepath.Join(tree, "etc", "gone"), unix.S_IFCHR, 0); err != nil {
		t.Skipf("this file system holds no whiteouts: %v", err)
	}
	headers := packed(t, tree)
	assert.Contains(t, headers, "etc/.wh.gone")
	assert.NotContains(t, headers, "etc/gone")
}
