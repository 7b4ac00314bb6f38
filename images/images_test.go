package images

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"github.com/google/go-containerregistry/pkg/v1/validate"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newBuilder(t *testing.T, prefix string) *Builder {
	t.Helper()
	b, err := NewBuilder(Options{Workspace: "..", CacheDir: t.TempDir(), Registry: prefix})
	require.NoError(t, err)
	return b
}

func smallImage(t *testing.T, b *Builder, name, program string) Image {
	t.Helper()
	image, err := b.wrapBinary(t.Context(), []byte(program), []byte("certificates"))
	require.NoError(t, err)
	reference, err := b.reference(name, "1")
	require.NoError(t, err)
	return Image{Image: image, Reference: reference}
}

// regularFiles reads a tar archive, in which no name may appear twice.
func regularFiles(t *testing.T, archive io.Reader) map[string]string {
	t.Helper()
	files := map[string]string{}
	for reader := tar.NewReader(archive); ; {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		require.NoError(t, err)
		if header.Typeflag == tar.TypeReg {
			content, err := io.ReadAll(reader)
			require.NoError(t, err)
			require.NotContains(t, files, header.Name)
			files[header.Name] = string(content)
		}
	}
}

func filesOf(t *testing.T, image v1.Image) map[string]string {
	t.Helper()
	flat := mutate.Extract(image)
	defer flat.Close()
	return regularFiles(t, flat)
}

// programsIn maps each reference in an OCI layout to the content of its /manager.
func programsIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	index, err := layout.ImageIndexFromPath(dir)
	require.NoError(t, err)
	manifest, err := index.IndexManifest()
	require.NoError(t, err)
	programs := map[string]string{}
	for _, descriptor := range manifest.Manifests {
		image, err := index.Image(descriptor.Digest)
		require.NoError(t, err)
		programs[descriptor.Annotations["io.containerd.image.name"]] += filesOf(t, image)["manager"]
	}
	return programs
}

func TestEveryChartHasItsOperatorsImage(t *testing.T) {
	charts, err := filepath.Glob("../charts/*-operator")
	require.NoError(t, err)
	require.NotEmpty(t, charts)
	b := newBuilder(t, "")
	for _, chart := range charts {
		require.Contains(t, b.definitions, filepath.Base(chart))
		assert.Equal(t, chart, "../"+b.definitions[filepath.Base(chart)].Chart)
	}
}

func TestEveryDefinitionsFilesExist(t *testing.T) {
	for _, def := range newBuilder(t, "").definitions {
		_, err := def.ReadFiles()
		assert.NoError(t, err)
	}
}

func TestReferences(t *testing.T) {
	for prefix, want := range map[string]string{"": "ghcr.io/c5c3/nova:2025.1", "r.example:5000/a/": "r.example:5000/a/nova:2025.1"} {
		reference, err := newBuilder(t, prefix).Reference("nova")
		require.NoError(t, err)
		assert.Equal(t, want, reference.Name())
	}
}

func TestBadInputIsRefusedBeforeAnythingIsBuilt(t *testing.T) {
	_, err := NewBuilder(Options{Workspace: "..", CacheDir: t.TempDir(), Registry: "https://r.example"})
	assert.ErrorContains(t, err, `registry "https://r.example" is not a host`)

	b := newBuilder(t, "")
	_, err = b.Build(t.Context(), "nova", "python")
	assert.ErrorContains(t, err, `unknown image "python"; the images are ansible, aodh, aodh-operator, backup, barbican, barbican-operator, blazar, blazar-operator, c5c3-function`)
	_, err = b.RootTree(t.Context(), "runc; true")
	assert.ErrorContains(t, err, "not a Debian package name")
	_, err = b.FromBinary(t.Context(), "x", "1", "go.mod")
	assert.ErrorContains(t, err, "go.mod is not a Linux executable")
	_, err = b.FromBinary(t.Context(), "x", "1", "/usr/bin/env")
	assert.ErrorContains(t, err, "dynamically linked")
}

func TestABinarysImageIsMinimalAndReproducible(t *testing.T) {
	image := smallImage(t, newBuilder(t, ""), "a", "program")
	assert.Equal(t, map[string]string{"manager": "program", caBundle: "certificates"}, filesOf(t, image))
	config, err := image.ConfigFile()
	require.NoError(t, err)
	assert.Equal(t, v1.Config{User: "65532:65532", Entrypoint: []string{"/manager"}}, config.Config)

	first, err := image.Digest()
	require.NoError(t, err)
	second, err := smallImage(t, newBuilder(t, ""), "a", "program").Digest()
	require.NoError(t, err)
	assert.Equal(t, first, second)
}

func TestAnArchiveIsALayoutWithSharedLayersOnce(t *testing.T) {
	b := newBuilder(t, "")
	var archive bytes.Buffer
	require.NoError(t, WriteArchive(&archive, smallImage(t, b, "a", "one"), smallImage(t, b, "b", "two")))

	dir := t.TempDir()
	for name, content := range regularFiles(t, &archive) {
		require.NoError(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	assert.Equal(t, map[string]string{"ghcr.io/c5c3/a:1": "one", "ghcr.io/c5c3/b:1": "two"}, programsIn(t, dir))
}

func TestALayoutReplacesAnImageAndKeepsTheOthers(t *testing.T) {
	b, dir := newBuilder(t, ""), filepath.Join(t.TempDir(), "new")
	require.NoError(t, WriteLayout(dir, smallImage(t, b, "a", "old"), smallImage(t, b, "b", "other")))
	require.NoError(t, WriteLayout(dir, smallImage(t, b, "a", "new")))
	assert.Equal(t, map[string]string{"ghcr.io/c5c3/a:1": "new", "ghcr.io/c5c3/b:1": "other"}, programsIn(t, dir))

	blobs, err := os.ReadDir(filepath.Join(dir, "blobs", "sha256"))
	require.NoError(t, err)
	assert.Len(t, blobs, 7, "a manifest, config and program each, and the shared certificates")
}

func serveRegistry(t *testing.T, handler http.Handler) *Builder {
	t.Helper()
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return newBuilder(t, strings.TrimPrefix(server.URL, "http://")+"/team")
}

func TestPushedImagesAreGzippedAndKeepTheirID(t *testing.T) {
	b := serveRegistry(t, registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	built := []Image{smallImage(t, b, "a", "one"), smallImage(t, b, "b", "two")}
	require.NoError(t, Push(t.Context(), built...))

	for _, image := range built {
		pulled, err := remote.Image(image.Reference)
		require.NoError(t, err)
		require.NoError(t, validate.Image(pulled))
		manifest, err := pulled.Manifest()
		require.NoError(t, err)
		id, err := image.ConfigName()
		require.NoError(t, err)
		assert.Equal(t, id, manifest.Config.Digest)
		assert.Equal(t, types.OCILayer, manifest.Layers[0].MediaType)
	}
}

func TestARefusedPushNamesTheImage(t *testing.T) {
	b := serveRegistry(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	err := Push(t.Context(), smallImage(t, b, "a", "one"))
	assert.ErrorContains(t, err, "/team/a:1")
	assert.ErrorContains(t, err, "403")
}
