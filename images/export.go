package images

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/match"
	"github.com/google/go-containerregistry/pkg/v1/partial"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// annotations name an image in an OCI index, for containerd and for other tools.
func (i Image) annotations() map[string]string {
	return map[string]string{
		"io.containerd.image.name":          i.Reference.Name(),
		"org.opencontainers.image.ref.name": i.Reference.Name(),
	}
}

// WriteLayout adds the images to the OCI layout in dir, replacing those of the same reference.
func WriteLayout(dir string, images ...Image) error {
	store, err := layout.FromPath(dir)
	if errors.Is(err, fs.ErrNotExist) {
		store, err = layout.Write(dir, empty.Index)
	}
	if err != nil {
		return fmt.Errorf("opening the OCI layout %s: %w", dir, err)
	}
	for _, image := range images {
		err := store.ReplaceImage(image.Image, match.Name(image.Reference.Name()), layout.WithAnnotations(image.annotations()))
		if err != nil {
			return fmt.Errorf("writing %s to %s: %w", image.Reference, dir, err)
		}
	}
	// Replaced images would otherwise leave their layers behind.
	unused, err := store.GarbageCollect()
	for _, digest := range unused {
		err = errors.Join(err, store.RemoveBlob(digest))
	}
	return err
}

// WriteArchive streams one OCI archive for `ctr images import -`. Shared layers are written once.
func WriteArchive(w io.Writer, images ...Image) error {
	out := archiveWriter{out: tar.NewWriter(w), written: map[v1.Hash]bool{}}
	index := v1.IndexManifest{SchemaVersion: 2, MediaType: types.OCIImageIndex}
	for _, image := range images {
		descriptor, err := out.image(image)
		if err != nil {
			return fmt.Errorf("writing %s: %w", image.Reference, err)
		}
		index.Manifests = append(index.Manifests, *descriptor)
	}
	encoded, err := json.Marshal(index)
	if err != nil {
		return err
	}
	return errors.Join(
		out.file("index.json", encoded),
		out.file("oci-layout", []byte(`{"imageLayoutVersion":"1.0.0"}`)),
		out.out.Close(),
	)
}

type archiveWriter struct {
	out     *tar.Writer
	written map[v1.Hash]bool
}

func (a archiveWriter) image(image Image) (*v1.Descriptor, error) {
	layers, err := image.Layers()
	if err != nil {
		return nil, err
	}
	config, err := partial.ConfigLayer(image.Image)
	if err != nil {
		return nil, err
	}
	for _, blob := range append([]v1.Layer{config}, layers...) {
		if err := a.blob(blob); err != nil {
			return nil, err
		}
	}
	descriptor, err := partial.Descriptor(image.Image)
	if err != nil {
		return nil, err
	}
	descriptor.Annotations = image.annotations()
	manifest, err := image.RawManifest()
	if err != nil {
		return nil, err
	}
	return descriptor, a.file(blobPath(descriptor.Digest), manifest)
}

func (a archiveWriter) blob(blob v1.Layer) error {
	descriptor, err := partial.Descriptor(blob)
	if err != nil || a.written[descriptor.Digest] {
		return err
	}
	a.written[descriptor.Digest] = true
	content, err := blob.Compressed()
	if err != nil {
		return err
	}
	defer content.Close()
	return a.stream(blobPath(descriptor.Digest), descriptor.Size, content)
}

func (a archiveWriter) file(name string, content []byte) error {
	return a.stream(name, int64(len(content)), bytes.NewReader(content))
}

func (a archiveWriter) stream(name string, size int64, content io.Reader) error {
	if err := a.out.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: size}); err != nil {
		return err
	}
	_, err := io.Copy(a.out, content)
	return err
}

func blobPath(digest v1.Hash) string { return path.Join("blobs", digest.Algorithm, digest.Hex) }
