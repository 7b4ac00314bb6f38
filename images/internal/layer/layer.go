// Package layer stores image layers as uncompressed tar files. Compression
// would cost more time than it saves on one machine.
package layer

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

const (
	tarFile    = "layer.tar"
	digestFile = "digest"
)

// Save stores what write produces in dir, with its digest.
func Save(dir string, write func(io.Writer) error) error {
	file, err := os.Create(filepath.Join(dir, tarFile))
	if err != nil {
		return err
	}
	hash := sha256.New()
	buffered := bufio.NewWriterSize(io.MultiWriter(file, hash), 1<<20)
	if err := errors.Join(write(buffered), buffered.Flush(), file.Close()); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, digestFile), fmt.Appendf(nil, "sha256:%x", hash.Sum(nil)), 0o644)
}

// Open returns the layer that Save stored in dir, without reading it.
func Open(dir string) (v1.Layer, error) {
	text, err := os.ReadFile(filepath.Join(dir, digestFile))
	if err != nil {
		return nil, err
	}
	digest, err := v1.NewHash(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s is damaged; delete it: %w", dir, err)
	}
	path := filepath.Join(dir, tarFile)
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	return &stored{path: path, digest: digest, size: info.Size()}, nil
}

type stored struct {
	path   string
	digest v1.Hash
	size   int64
}

func (s *stored) Digest() (v1.Hash, error)             { return s.digest, nil }
func (s *stored) DiffID() (v1.Hash, error)             { return s.digest, nil }
func (s *stored) Size() (int64, error)                 { return s.size, nil }
func (s *stored) MediaType() (types.MediaType, error)  { return types.OCIUncompressedLayer, nil }
func (s *stored) Compressed() (io.ReadCloser, error)   { return os.Open(s.path) }
func (s *stored) Uncompressed() (io.ReadCloser, error) { return os.Open(s.path) }
