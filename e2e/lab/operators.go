package lab

import (
	"context"
	"errors"
	"io"
	"path"
	"path/filepath"
	"slices"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"golang.org/x/sync/errgroup"

	"github.com/c5c3/c5c3/charts"
	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/images"
)

// operatorNames lists the operators of a control-plane cluster: "keystone-operator" and so on.
func (l *Lab) operatorNames() (names []string, err error) {
	all, err := charts.List(filepath.Join(l.workspace, "charts"))
	if err != nil {
		return nil, err
	}
	for _, chart := range all {
		if chart.Cluster() == charts.ControlPlaneCluster {
			names = append(names, chart.Name)
		}
	}
	if len(names) == 0 {
		return nil, errors.New("the directory charts has no operator's chart")
	}
	return names, nil
}

func (l *launch) buildOperators(ctx context.Context, log io.Writer) error {
	names, err := l.operatorNames()
	if err != nil {
		return err
	}
	names = slices.DeleteFunc(names, l.cloud.canDoWithout)
	if l.Separate {
		l.operatorImages, err = l.separateOperatorImages(ctx, log, names...)
	} else {
		l.operatorImages, err = l.combinedOperatorImages(ctx, log, names)
	}
	return err
}

// combinedOperatorImages links one binary for all the operators, since linking is what takes the time.
func (l *Lab) combinedOperatorImages(ctx context.Context, log io.Writer, names []string) ([]images.Image, error) {
	note(log, "compiling the operators")
	binary := filepath.Join(l.dir, "bin", "operators")
	build := goCommand(l.workspace, "build", "-v", "-ldflags=-s -w", "-o", binary, "./e2e/cmd/operators")
	if err := command.Logged(ctx, command.Local{}, log, build); err != nil {
		return nil, err
	}
	tag, err := fingerprint("", binary)
	if err != nil {
		return nil, err
	}
	builder, err := l.imageBuilder(log)
	if err != nil {
		return nil, err
	}
	base, err := builder.FromBinary(ctx, "operators", tag, binary)
	if err != nil {
		return nil, err
	}
	built := make([]images.Image, len(names))
	for i, operator := range names {
		reference := base.Reference.Registry.Repo(path.Dir(base.Reference.RepositoryStr()), "lab", operator).Tag(tag)
		built[i], err = derive(base, reference, func(config *v1.Config) {
			config.Env = append(config.Env, "C5C3_OPERATOR="+operator)
		})
		if err != nil {
			return nil, err
		}
	}
	return built, nil
}

// separateOperatorImages builds the images of a release, tagged by content so that a change rolls out.
func (l *Lab) separateOperatorImages(ctx context.Context, log io.Writer, names ...string) ([]images.Image, error) {
	builder, err := l.imageBuilder(log)
	if err != nil {
		return nil, err
	}
	built, err := builder.Build(ctx, names...)
	if err != nil {
		return nil, err
	}
	for i, image := range built {
		digest, err := image.Digest()
		if err != nil {
			return nil, err
		}
		built[i].Reference = image.Reference.Tag(digest.Hex[:12])
	}
	return built, nil
}

func (l *launch) installOperators(ctx context.Context, log io.Writer) error {
	if err := loadInto(ctx, log, l.node, l.operatorImages...); err != nil {
		return err
	}
	staged, err := l.node.HostPath(fixture.ChartsDir)
	if err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	for _, image := range l.operatorImages {
		chart := path.Base(image.Reference.RepositoryStr())
		group.Go(func() error {
			if err := charts.Assemble(filepath.Join(l.workspace, "charts"), chart, filepath.Join(staged, chart)); err != nil {
				return err
			}
			_, err := command.Output(groupCtx, l.node, fixture.InstallChart(chart, image.Reference.Repository.Name(), image.Reference.TagStr()))
			note(log, "helm is done with %s", chart)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return l.waitForDeployments(ctx, log, fixture.OperatorNamespace)
}
