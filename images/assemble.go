package images

import (
	"context"
	"fmt"
	"io"
	"runtime"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/c5c3/c5c3/images/internal/cache"
	"github.com/c5c3/c5c3/images/internal/definition"
	"github.com/c5c3/c5c3/images/internal/layer"
)

func (b *Builder) debianImage(ctx context.Context, def *definition.Definition) (v1.Image, error) {
	trees, err := b.stack(ctx, def)
	if err != nil {
		return nil, err
	}
	layers := make([]v1.Layer, len(trees))
	for i, t := range trees {
		layers[i], err = b.cachedLayer(ctx, t.name, t.buildID, func(w io.Writer) error { return layer.Pack(w, t.dir) })
		if err != nil {
			return nil, err
		}
	}
	settings := b.definitions.Runtime(def)
	return assemble(v1.Config{User: settings.User, Env: settings.Environ(), Entrypoint: settings.Entrypoint}, layers)
}

func (b *Builder) cachedLayer(ctx context.Context, name string, inputs any, write func(io.Writer) error) (v1.Layer, error) {
	key, err := cache.Key("layer-"+name, inputs)
	if err != nil {
		return nil, err
	}
	entry, err := b.cache.Get(ctx, key, func(dir string) error { return layer.Save(dir, write) })
	if err != nil {
		return nil, fmt.Errorf("packing layer %s: %w", name, err)
	}
	return layer.Open(entry)
}

// assemble records no time, so the same layers and settings give the same digest.
func assemble(config v1.Config, layers []v1.Layer) (v1.Image, error) {
	oci := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON)
	image, err := mutate.ConfigFile(oci, &v1.ConfigFile{
		OS: "linux", Architecture: runtime.GOARCH, Config: config, RootFS: v1.RootFS{Type: "layers"},
	})
	if err != nil {
		return nil, err
	}
	return mutate.AppendLayers(image, layers...)
}
