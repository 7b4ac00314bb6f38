package images

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/c5c3/c5c3/images/internal/cache"
	"github.com/c5c3/c5c3/images/internal/debian"
	"github.com/c5c3/c5c3/images/internal/definition"
	"github.com/c5c3/c5c3/images/internal/sandbox"
)

// tree is the unpacked files of one layer.
type tree struct {
	name string
	dir  string
	// buildID differs between two builds of one definition, which may hold
	// different package versions. What is made from a tree is keyed by it.
	buildID string
}

// stack is a layer's tree after those of its ancestors.
type stack []tree

func (s stack) top() tree { return s[len(s)-1] }

func (s stack) dirs() []string {
	dirs := make([]string, len(s))
	for i, t := range s {
		dirs[i] = t.dir
	}
	return dirs
}

// sourcesBeside is where the base layer's apt sources are kept, outside the image.
func sourcesBeside(baseTree string) string {
	return filepath.Join(filepath.Dir(baseTree), "sources.list")
}

func (b *Builder) stack(ctx context.Context, def *definition.Definition) (stack, error) {
	var built stack
	for _, layer := range b.definitions.Lineage(def) {
		t, err := b.tree(ctx, built, layer)
		if err != nil {
			return nil, fmt.Errorf("layer %s: %w", layer.Name, err)
		}
		built = append(built, t)
	}
	return built, nil
}

func (b *Builder) tree(ctx context.Context, parents stack, def *definition.Definition) (tree, error) {
	files, err := def.ReadFiles()
	if err != nil {
		return tree{}, err
	}
	for target, source := range def.Take {
		if files[target], err = b.take(ctx, source); err != nil {
			return tree{}, fmt.Errorf("take: %w", err)
		}
	}
	inputs := []any{b.archive.Identity(), def.Contents, files}
	if len(parents) > 0 {
		inputs = append(inputs, parents.top().buildID)
	}
	key, err := cache.Key("tree-"+def.Name, inputs...)
	if err != nil {
		return tree{}, err
	}
	entry, err := b.cache.Get(ctx, key, func(entry string) error {
		if err := debian.CheckHost(); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(entry, "build-id"), []byte(rand.Text()), 0o644); err != nil {
			return err
		}
		dir := filepath.Join(entry, "tree")
		return b.longStep(ctx, "layer "+def.Name, func() error {
			if len(parents) == 0 {
				return b.archive.Bootstrap(ctx, dir, sourcesBeside(dir), def.Packages)
			}
			return sandbox.Enter(parents.dirs(), dir, func(root *sandbox.Root) error {
				return b.archive.Install(ctx, root, sourcesBeside(parents[0].dir), def, files)
			})
		})
	})
	if err != nil {
		return tree{}, err
	}
	buildID, err := os.ReadFile(filepath.Join(entry, "build-id"))
	return tree{name: def.Name, dir: filepath.Join(entry, "tree"), buildID: string(buildID)}, err
}

// take reads a file of another layer, given as layer:/path.
func (b *Builder) take(ctx context.Context, source string) (definition.File, error) {
	name, path, _ := strings.Cut(source, ":/")
	layers, err := b.stack(ctx, b.definitions[name])
	if err != nil {
		return definition.File{}, err
	}
	root, err := os.OpenRoot(layers.top().dir)
	if err != nil {
		return definition.File{}, err
	}
	defer root.Close()
	return definition.ReadFile(root.FS(), path)
}

// longStep waits for a free core, and reports the start and end of the work.
func (b *Builder) longStep(ctx context.Context, what string, work func() error) error {
	select {
	case b.slots <- struct{}{}:
		defer func() { <-b.slots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	b.progress.Printf("building %s", what)
	start := time.Now()
	if err := work(); err != nil {
		return err
	}
	b.progress.Printf("built %s in %s", what, time.Since(start).Round(time.Second))
	return nil
}

// RootTree returns a cached directory that holds Debian with the packages
// installed over the base layer. The host's apt installs them, so the tree has
// none. Do not write to it: copy it, or use it as an overlay's lower directory.
func (b *Builder) RootTree(ctx context.Context, packages ...string) (string, error) {
	def := &definition.Definition{Name: "root", From: definition.Base}
	def.Packages = slices.Sorted(slices.Values(packages))
	if err := def.Validate(); err != nil {
		return "", err
	}
	layers, err := b.stack(ctx, def)
	if err != nil {
		return "", err
	}
	key, err := cache.Key("merged-root", layers.top().buildID)
	if err != nil {
		return "", err
	}
	entry, err := b.cache.Get(ctx, key, func(entry string) error {
		return sandbox.Enter(layers.dirs(), filepath.Join(entry, "unchanged"), func(root *sandbox.Root) error {
			return sandbox.Run("merging the layers", sandbox.Command(ctx, "cp", "--archive", root.Dir, filepath.Join(entry, "tree")))
		})
	})
	if err != nil {
		return "", err
	}
	return filepath.Join(entry, "tree"), nil
}

// Guest returns the path of the test guest's cached raw disk.
func (b *Builder) Guest(ctx context.Context) (string, error) {
	def, ok := b.definitions["guest"]
	if !ok {
		return "", fmt.Errorf("%s has no images/definitions/guest.yaml", b.workspace)
	}
	layers, err := b.stack(ctx, def)
	if err != nil {
		return "", err
	}
	return filepath.Join(layers.top().dir, "tiny.raw"), nil
}
