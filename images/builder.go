// Package images builds the project's container images from Debian packages
// and Go binaries, without a container engine.
//
// Results are cached by the content of their inputs. Building a Debian layer
// needs root, overlayfs, apt and mmdebstrap. Several processes may share a cache.
package images

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"golang.org/x/sync/errgroup"

	"github.com/c5c3/c5c3/images/internal/cache"
	"github.com/c5c3/c5c3/images/internal/debian"
	"github.com/c5c3/c5c3/images/internal/definition"
)

// DefaultRegistry is the prefix of image references unless Options names another.
const DefaultRegistry = "ghcr.io/c5c3"

// Options configures a Builder.
type Options struct {
	// Workspace is the root of the repository, where definitions are looked up.
	Workspace string
	// Registry is the prefix of every reference. It defaults to DefaultRegistry.
	Registry string
	// CacheDir defaults to ${C5C3_CACHE:-${XDG_CACHE_HOME:-~/.cache}/c5c3}/images.
	CacheDir string
	// Mirror is the URL of a Debian mirror. It defaults to $C5C3_DEBIAN_MIRROR,
	// and then to mmdebstrap's choice.
	Mirror string
	// Testing builds from Debian testing, which has a later OpenStack of some services, and no security support.
	Testing bool
	// Progress receives a line when a layer starts and when it is done.
	Progress io.Writer
}

// Image is a built image and the reference that it goes by.
type Image struct {
	v1.Image
	Reference name.Tag
}

// Builder builds images. It is safe for concurrent use.
type Builder struct {
	workspace   string
	registry    string
	definitions definition.Set
	cache       *cache.Cache
	archive     *debian.Archive
	progress    *log.Logger
	// slots limits how many layers are built at once.
	slots chan struct{}
}

// NewBuilder reads and validates every image definition in the workspace.
func NewBuilder(opts Options) (*Builder, error) {
	if err := opts.setDefaults(); err != nil {
		return nil, err
	}
	definitions, err := definition.Load(opts.Workspace)
	if err != nil {
		return nil, err
	}
	suite := debian.Stable
	if opts.Testing {
		suite = debian.Testing
		definitions.UseTestingTags()
	}
	b := &Builder{
		workspace:   opts.Workspace,
		registry:    opts.Registry,
		definitions: definitions,
		cache:       cache.New(opts.CacheDir),
		archive:     debian.NewArchive(filepath.Join(opts.CacheDir, "apt"), suite, opts.Mirror),
		progress:    log.New(opts.Progress, "", 0),
		slots:       make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
	if _, err := b.reference("image", "tag"); err != nil || strings.Contains(opts.Registry, "//") {
		return nil, fmt.Errorf("registry %q is not a host with an optional path, such as %s", opts.Registry, DefaultRegistry)
	}
	return b, nil
}

func (o *Options) setDefaults() error {
	if o.Registry = strings.TrimSuffix(o.Registry, "/"); o.Registry == "" {
		o.Registry = DefaultRegistry
	}
	if o.Mirror == "" {
		o.Mirror = os.Getenv("C5C3_DEBIAN_MIRROR")
	}
	if o.Progress == nil {
		o.Progress = io.Discard
	}
	var err error
	if o.CacheDir == "" {
		if o.CacheDir, err = cache.DefaultDir(); err != nil {
			return err
		}
	}
	if o.CacheDir, err = filepath.Abs(o.CacheDir); err != nil {
		return err
	}
	o.Workspace, err = filepath.Abs(o.Workspace)
	return err
}

// Names lists every image that Build knows, sorted: "keystone", "mariadb",
// "nova-operator" and so on.
func (b *Builder) Names() []string {
	return b.definitions.ImageNames()
}

// OfModule names the image that is built from a Go module, given its directory in the workspace, or is empty.
func (b *Builder) OfModule(module string) string {
	for name, def := range b.definitions {
		if def.GoPackage == module+"/cmd" {
			return name
		}
	}
	return ""
}

// Reference returns the named image's reference without building it.
func (b *Builder) Reference(image string) (name.Tag, error) {
	if !slices.Contains(b.Names(), image) {
		return name.Tag{}, fmt.Errorf("unknown image %q; the images are %s", image, strings.Join(b.Names(), ", "))
	}
	return b.reference(image, b.definitions[image].Tag)
}

func (b *Builder) reference(image, tag string) (name.Tag, error) {
	return name.NewTag(b.registry+"/"+image+":"+tag, name.StrictValidation)
}

// Build returns the named images in the order given, and builds whatever the
// cache lacks, in parallel. An operator's image compiles its binary.
func (b *Builder) Build(ctx context.Context, names ...string) ([]Image, error) {
	built := make([]Image, len(names))
	for i, image := range names {
		var err error
		if built[i].Reference, err = b.Reference(image); err != nil {
			return nil, err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	for i, image := range names {
		group.Go(func() (err error) {
			if def := b.definitions[image]; def.GoPackage != "" {
				built[i].Image, err = b.goImage(ctx, def)
			} else {
				built[i].Image, err = b.debianImage(ctx, def)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return built, nil
}
