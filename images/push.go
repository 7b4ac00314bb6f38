package images

import (
	"context"
	"fmt"

	"github.com/google/go-containerregistry/pkg/authn"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// Push uploads the images to their references with gzipped layers. It finds
// credentials where `docker login` and `podman login` leave them.
func Push(ctx context.Context, images ...Image) error {
	compressed := gzippedLayers{}
	for _, image := range images {
		gzipped, err := compressed.image(image)
		if err != nil {
			return fmt.Errorf("compressing %s: %w", image.Reference, err)
		}
		err = remote.Write(image.Reference, gzipped, remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain))
		if err != nil {
			return fmt.Errorf("pushing %s: %w", image.Reference, err)
		}
		compressed.pushedWith(image)
	}
	return nil
}

// gzippedLayers holds layers by the digest of their content, so that a shared one is compressed once.
type gzippedLayers map[v1.Hash]v1.Layer

func (g gzippedLayers) image(image v1.Image) (v1.Image, error) {
	config, err := image.ConfigFile()
	if err != nil {
		return nil, err
	}
	layers := make([]v1.Layer, len(config.RootFS.DiffIDs))
	for i, id := range config.RootFS.DiffIDs {
		if g[id] == nil {
			plain, err := image.LayerByDiffID(id)
			if err != nil {
				return nil, err
			}
			g[id], err = tarball.LayerFromOpener(plain.Uncompressed, tarball.WithMediaType(types.OCILayer), tarball.WithCompressionLevel(6))
			if err != nil {
				return nil, err
			}
		}
		layers[i] = g[id]
	}
	return assemble(config.Config, layers)
}

// pushedWith lets later images mount the layers from image's repository instead of uploading them again.
func (g gzippedLayers) pushedWith(image Image) {
	for id, layer := range g {
		if _, mountable := layer.(*remote.MountableLayer); !mountable {
			g[id] = &remote.MountableLayer{Layer: layer, Reference: image.Reference}
		}
	}
}
