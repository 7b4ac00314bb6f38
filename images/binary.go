package images

import (
	"archive/tar"
	"bytes"
	"context"
	"crypto/sha256"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"

	"github.com/c5c3/c5c3/images/internal/definition"
	"github.com/c5c3/c5c3/images/internal/sandbox"
)

const caBundle = "etc/ssl/certs/ca-certificates.crt"

// FromBinary wraps a static binary as <registry>/<image>:<tag>. The image runs
// /manager as UID 65532, and holds nothing else but Debian's CA certificates.
func (b *Builder) FromBinary(ctx context.Context, image, tag, binary string) (Image, error) {
	reference, err := b.reference(image, tag)
	if err != nil {
		return Image{}, err
	}
	built, err := b.binaryImage(ctx, binary)
	return Image{Image: built, Reference: reference}, err
}

func (b *Builder) goImage(ctx context.Context, def *definition.Definition) (v1.Image, error) {
	// Go links again only when the file at this path is out of date.
	binary := filepath.Join(b.workspace, "bin", def.Name)
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, ".")
	build.Dir = filepath.Join(b.workspace, def.GoPackage)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	err := b.longStep(ctx, "binary "+def.Name, func() error { return sandbox.Run("compiling "+def.GoPackage, build) })
	if err != nil {
		return nil, err
	}
	image, err := b.binaryImage(ctx, binary)
	if err != nil {
		return nil, err
	}
	return b.withFiles(ctx, image, def)
}

func (b *Builder) withFiles(ctx context.Context, image v1.Image, def *definition.Definition) (v1.Image, error) {
	files, err := def.ReadFiles()
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		added, err := b.cachedLayer(ctx, "file", []any{path, files[path]}, func(w io.Writer) error {
			return writeSingleFile(w, path[1:], int64(files[path].Mode), files[path].Content)
		})
		if err != nil {
			return nil, err
		}
		if image, err = mutate.AppendLayers(image, added); err != nil {
			return nil, err
		}
	}
	return image, nil
}

func (b *Builder) binaryImage(ctx context.Context, binary string) (v1.Image, error) {
	program, err := readStaticBinary(binary)
	if err != nil {
		return nil, err
	}
	base, err := b.stack(ctx, b.definitions[definition.Base])
	if err != nil {
		return nil, err
	}
	certificates, err := os.ReadFile(filepath.Join(base.top().dir, caBundle))
	if err != nil {
		return nil, err
	}
	return b.wrapBinary(ctx, program, certificates)
}

func (b *Builder) wrapBinary(ctx context.Context, program, certificates []byte) (v1.Image, error) {
	trust, err := b.cachedLayer(ctx, "certificates", sha256.Sum256(certificates), func(w io.Writer) error {
		return writeSingleFile(w, caBundle, 0o644, certificates)
	})
	if err != nil {
		return nil, err
	}
	manager, err := b.cachedLayer(ctx, "manager", sha256.Sum256(program), func(w io.Writer) error {
		return writeSingleFile(w, "manager", 0o755, program)
	})
	if err != nil {
		return nil, err
	}
	// Every edit to an operator adds a layer of tens of megabytes.
	if err := b.cache.Prune("layer-manager", 24*time.Hour); err != nil {
		return nil, err
	}
	return assemble(v1.Config{User: "65532:65532", Entrypoint: []string{"/manager"}}, []v1.Layer{trust, manager})
}

func readStaticBinary(path string) ([]byte, error) {
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := elf.NewFile(bytes.NewReader(program))
	if err != nil {
		return nil, fmt.Errorf("%s is not a Linux executable: %w", path, err)
	}
	if slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		return nil, fmt.Errorf("%s is dynamically linked and the image has no libraries; build it with CGO_ENABLED=0", path)
	}
	return program, nil
}

// writeSingleFile writes a tar archive of one file and its parent directories.
func writeSingleFile(w io.Writer, name string, mode int64, content []byte) error {
	out := tar.NewWriter(w)
	parts := strings.SplitAfter(name, "/")
	for depth := 1; depth < len(parts); depth++ {
		dir := strings.Join(parts[:depth], "")
		if err := out.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: dir, Mode: 0o755}); err != nil {
			return err
		}
	}
	if err := out.WriteHeader(&tar.Header{Name: name, Mode: mode, Size: int64(len(content))}); err != nil {
		return err
	}
	_, err := out.Write(content)
	return errors.Join(err, out.Close())
}
