package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"github.com/c5c3/c5c3/charts"
	"github.com/c5c3/c5c3/images"
)

var releaseTag = regexp.MustCompile(`^(.+)/v(\d+\.\d+\.\d+(?:-[0-9A-Za-z.-]+)?)$`)

// release has an image, a chart or both.
type release struct {
	builder            *images.Builder
	chartsDir          string
	registry           string
	image, chart       string
	imageRef, chartRef name.Tag
}

// plan refuses a tag whose version is not the one in the tree.
func plan(opts images.Options, tag string) (r release, err error) {
	parts := releaseTag.FindStringSubmatch(tag)
	if parts == nil {
		return r, fmt.Errorf("%q is not a directory and a version, such as operators/nova/v0.2.0", tag)
	}
	module, version := parts[1], parts[2]
	r.chartsDir, r.registry = filepath.Join(opts.Workspace, "charts"), strings.TrimSuffix(opts.Registry, "/")
	if r.builder, err = images.NewBuilder(opts); err != nil {
		return r, err
	}
	r.image = r.builder.OfModule(module)
	if r.chart = r.image; module == "charts/"+charts.Umbrella {
		r.chart = charts.Umbrella
	} else if r.image == "" {
		return r, fmt.Errorf("no image or chart is built from %s", module)
	}

	if r.image != "" {
		if r.imageRef, err = r.builder.Reference(r.image); err != nil {
			return r, err
		}
		if have := strings.TrimPrefix(r.imageRef.TagStr(), "v"); have != version {
			return r, fmt.Errorf("the tag says %s, and the image %s has the version %s: change its chart's appVersion, or its definition's tag", version, r.image, have)
		}
	}
	chart, err := charts.Read(r.chartsDir, r.chart)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		r.chart = ""
		return r, nil
	case err != nil:
		return r, err
	case chart.Version != version:
		return r, fmt.Errorf("the tag says %s, and charts/%s/Chart.yaml has the version %s", version, r.chart, chart.Version)
	}
	r.chartRef, err = name.NewTag(r.registry+"/charts/"+r.chart+":"+version, name.StrictValidation)
	return r, err
}

// publish pushes the chart last, so that none lacks its image and a release that broke off can run again.
func (r release) publish(ctx context.Context, out io.Writer) error {
	last := r.imageRef
	if r.chart != "" {
		last = r.chartRef
	}
	if err := checkUnpublished(ctx, last); err != nil {
		return err
	}
	if r.image != "" {
		built, err := r.builder.Build(ctx, r.image)
		if err == nil {
			err = images.Push(ctx, built...)
		}
		if err != nil {
			return err
		}
		fmt.Fprintln(out, r.imageRef)
	}
	if r.chart != "" {
		if err := r.pushChart(ctx); err != nil {
			return err
		}
		fmt.Fprintln(out, "oci://"+r.chartRef.String())
	}
	return nil
}

func checkUnpublished(ctx context.Context, reference name.Tag) error {
	_, err := remote.Head(reference, remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain))
	refusal, refused := errors.AsType[*transport.Error](err)
	switch {
	case err == nil:
		return fmt.Errorf("%s is published already, and a release never changes: raise the version", reference)
	case refused && (refusal.StatusCode == http.StatusNotFound || refusal.StatusCode == http.StatusForbidden):
		return nil // Some registries answer Forbidden for a repository that does not exist yet.
	}
	return fmt.Errorf("looking for %s: %w", reference, err)
}

func (r release) pushChart(ctx context.Context) error {
	scratch, err := os.MkdirTemp("", "release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	assembled := filepath.Join(scratch, r.chart)
	if err := charts.Assemble(r.chartsDir, r.chart, assembled); err != nil {
		return err
	}
	if err := defaultTo(r.registry, assembled); err != nil {
		return err
	}
	if err := helm(ctx, "package", assembled, "--destination", scratch); err != nil {
		return err
	}
	host, _, _ := net.SplitHostPort(r.chartRef.RegistryStr())
	archive := fmt.Sprintf("%s-%s.tgz", assembled, r.chartRef.TagStr())
	return helm(ctx, "push", archive, "oci://"+r.registry+"/charts", fmt.Sprint("--plain-http=", host == "localhost" || net.ParseIP(host).IsLoopback()))
}

// defaultTo has a chart, and those in it, take their images from the registry that they came from.
func defaultTo(registry, chart string) error {
	const key = "\nimageRegistry: "
	return filepath.WalkDir(chart, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != "values.yaml" {
			return err
		}
		values, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, bytes.Replace(values, []byte(key+images.DefaultRegistry), fmt.Appendf(nil, "%s%q", key, registry), 1), 0o644)
	})
}

func helm(ctx context.Context, args ...string) error {
	if output, err := exec.CommandContext(ctx, "helm", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("helm %s: %w: %s", args[0], err, bytes.TrimSpace(output))
	}
	return nil
}
