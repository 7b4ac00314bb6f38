package lab

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/c5c3/c5c3/images"
)

var crossplane = upstreamProgram{
	name: "crossplane", module: "github.com/crossplane/crossplane/v2", pinDir: "e2e/upstream/crossplane", main: "github.com/crossplane/crossplane/v2/cmd/crossplane",
	versionVariable: "github.com/crossplane/crossplane-runtime/v2/pkg/version.version",
}

var providerKubernetes = upstreamProgram{
	name: "provider-kubernetes", module: "github.com/crossplane-contrib/provider-kubernetes", pinDir: "e2e/upstream/provider-kubernetes", main: "./cmd/provider",
	// Its logins for public clouds would bring in their SDKs.
	replaced: map[string]string{
		"pkg/kube/client/aws/aws.go":          "package aws\n" + noLogin,
		"pkg/kube/client/azure/azure.go":      "package azure\n" + noLogin,
		"pkg/kube/client/azure/transport.go":  "package azure\n",
		"pkg/kube/client/nebius/nebius.go":    "package nebius\n" + noLogin,
		"pkg/kube/client/nebius/store.go":     "package nebius\ntype SDKStore struct{}\nfunc NewSDKStore() *SDKStore { return nil }\n",
		"pkg/kube/client/nebius/transport.go": "package nebius\n",
	},
}

const noLogin = "import \"errors\"\nfunc WrapRESTConfig(...any) error { return errors.ErrUnsupported }\n"

// pushCrossplane gives it and its provider the images that their makers would, and returns the directory of its chart.
func (l *Lab) pushCrossplane(ctx context.Context, log io.Writer, registry string) (chart string, err error) {
	core, err := l.pushProgram(ctx, log, registry, "crossplane", crossplane, func(module string) (fstest.MapFS, error) {
		return readMatching(filepath.Join(module, "cluster"), "crds/*.yaml", "webhookconfigurations/*.yaml")
	})
	if err != nil {
		return "", err
	}
	_, err = l.pushProgram(ctx, log, registry, "crossplane-contrib/provider-kubernetes", providerKubernetes, func(module string) (fstest.MapFS, error) {
		parts, err := readMatching(filepath.Join(module, "package"), "crossplane.yaml", "crds/*.yaml")
		joined := &fstest.MapFile{Mode: 0o644}
		for _, part := range parts {
			joined.Data = fmt.Appendf(joined.Data, "---\n%s\n", bytes.TrimPrefix(part.Data, []byte("---\n")))
		}
		return fstest.MapFS{"package.yaml": joined}, err
	})
	return filepath.Join(core, "cluster", "charts", "crossplane"), err
}

// pushProgram tags the image with the module's version, and returns the module's directory.
func (l *Lab) pushProgram(ctx context.Context, log io.Writer, registry, name string, program upstreamProgram, files func(module string) (fstest.MapFS, error)) (string, error) {
	binary, module, err := l.buildProgram(ctx, log, program)
	if err != nil {
		return "", err
	}
	builder, err := images.NewBuilder(images.Options{Workspace: l.workspace, Registry: registry, Progress: log})
	if err != nil {
		return "", err
	}
	image, err := builder.FromBinary(ctx, name, versionOf(module), binary)
	if err != nil {
		return "", err
	}
	content, err := files(module)
	var layer bytes.Buffer
	archive := tar.NewWriter(&layer)
	if err := errors.Join(err, archive.AddFS(content), archive.Close()); err != nil {
		return "", err
	}
	if image.Image, err = mutate.AppendLayers(image.Image, static.NewLayer(layer.Bytes(), types.OCIUncompressedLayer)); err != nil {
		return "", err
	}
	return module, images.Push(ctx, image)
}

// versionOf takes a directory in Go's module cache.
func versionOf(moduleDir string) string {
	_, version, _ := strings.Cut(path.Base(moduleDir), "@")
	return version
}

func readMatching(dir string, patterns ...string) (fstest.MapFS, error) {
	found := fstest.MapFS{}
	for _, pattern := range patterns {
		names, err := fs.Glob(os.DirFS(dir), pattern)
		if len(names) == 0 {
			return nil, errors.Join(err, fmt.Errorf("%s has no %s", dir, pattern))
		}
		for _, name := range names {
			found[name] = &fstest.MapFile{Mode: 0o644}
			if found[name].Data, err = os.ReadFile(filepath.Join(dir, name)); err != nil {
				return nil, err
			}
		}
	}
	return found, nil
}
