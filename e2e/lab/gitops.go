package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	stdlog "log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/registry"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/node"
	"github.com/c5c3/c5c3/e2e/internal/steps"
	"github.com/c5c3/c5c3/images"
)

// orderedCloud is never applied. It has the lab start what a claim will need: a Ceph and a second cluster.
const orderedCloud = `{"items": [{"spec": {"storage": {}, "compute": {"hypervisorClusters": []}}}]}`

// gitOps prepares a lab without our operators, and a registry from which the suite installs them.
type gitOps struct {
	*launch
	server *http.Server
	// registry is fixture.Registry as this machine reaches it.
	registry        string
	crossplaneChart string
}

func (l *Lab) runGitOps(ctx context.Context, build steps.Step, test command.Command, shared []string) error {
	g := &gitOps{launch: &launch{Lab: l, cloud: cloudFile(orderedCloud), withExtras: true}, server: &http.Server{
		Handler: registry.New(registry.Logger(stdlog.New(io.Discard, "", 0))), ReadHeaderTimeout: time.Minute,
	}}
	defer func() { _ = g.server.Close() }()
	if err := g.checkNoCloud(); err != nil {
		return err
	}
	outside, err := new(net.ListenConfig).Listen(ctx, "tcp", loopback+":0")
	if err != nil {
		return err
	}
	g.serve(outside)
	g.registry = outside.Addr().String() + strings.TrimPrefix(fixture.Registry, fixture.RegistryHost)

	build.Needs = []string{"releases"}
	err = l.runPlan(ctx, append(g.plan().Without("operators-build"),
		steps.Step{Name: "crossplane-build", Needs: []string{"upstream-build"}, Run: func(ctx context.Context, log io.Writer) (err error) {
			g.crossplaneChart, err = l.pushCrossplane(ctx, log, g.registry)
			return err
		}},
		steps.Step{Name: "releases", Needs: []string{"machine"}, Run: g.releaseAll},
		steps.Step{Name: "registry", Needs: []string{"pool-nodes"}, Run: g.offerRegistry},
		steps.Step{Name: "suite-programs", Needs: []string{"pool-nodes", "guest-build"}, Run: func(ctx context.Context, log io.Writer) error {
			return errors.Join(g.offerGuest(), g.installRookCRDs(ctx, log))
		}},
		build))
	if err != nil {
		return err
	}
	test.Env = append(test.Env, fixture.CrossplaneChartVariable+"="+g.crossplaneChart)
	return suiteFailure("gitops", l.node.Sharing(append(shared, g.crossplaneChart)...).Run(ctx, test))
}

func (g *gitOps) checkNoCloud() error {
	if !g.node.Running() {
		return nil
	}
	record, err := g.node.HostPath(fixture.CloudManifest)
	if err != nil {
		return err
	}
	if _, err := os.Stat(record); !errors.Is(err, fs.ErrNotExist) {
		return errors.New("the suite gitops installs the operators itself, and the lab has a cloud: run `make down` first")
	}
	return nil
}

func (g *gitOps) serve(listener net.Listener) {
	go func() { _ = g.server.Serve(listener) }() // It ends with the server.
}

// offerRegistry names the services' images as if they had come from it. Pushing them would take minutes.
func (g *gitOps) offerRegistry(ctx context.Context, log io.Writer) error {
	inside, err := g.node.Listen(ctx, fixture.RegistryHost)
	if err != nil {
		return err
	}
	g.serve(inside)
	for n, loaded := range map[*node.Node][]images.Image{&g.node: g.serviceImages, &g.pool[0]: g.agentImages(), &g.pool[1]: g.agentImages()} {
		for _, image := range loaded {
			name := image.Reference.Name()
			tag := command.New("ctr", "images", "tag", "--force", name, fixture.Registry+strings.TrimPrefix(name, images.DefaultRegistry))
			if err := command.Logged(ctx, n, log, tag); err != nil {
				return err
			}
		}
	}
	return nil
}

// releaseAll does what the workflow would for a tag on every program, and for a later one on one operator.
func (g *gitOps) releaseAll(ctx context.Context, log io.Writer) error {
	builder, err := g.imageBuilder(log)
	if err != nil {
		return err
	}
	modules, err := filepath.Glob(filepath.Join(g.workspace, "operators", "*"))
	if err != nil {
		return err
	}
	for i, module := range modules {
		modules[i] = "operators/" + filepath.Base(module)
	}
	for _, module := range append(modules, "orchestrator", "orchestrator/function", "labels-injector") {
		image, err := builder.Reference(builder.OfModule(module))
		if err != nil {
			return fmt.Errorf("the image of %s: %w", module, err)
		}
		if err := g.release(ctx, log, g.workspace, module, image.TagStr()); err != nil {
			return err
		}
	}
	return g.releaseNext(ctx, log)
}

func (g *gitOps) release(ctx context.Context, log io.Writer, workspace, module, version string) error {
	return command.Logged(ctx, command.Local{}, log,
		command.New("make", "--directory", workspace, "release", "REGISTRY="+g.registry, "TAG="+module+"/v"+strings.TrimPrefix(version, "v")))
}

func (g *gitOps) releaseNext(ctx context.Context, log io.Writer) error {
	later := filepath.Join(g.dir, "next-release")
	entries, err := os.ReadDir(g.workspace)
	if err := errors.Join(err, os.RemoveAll(later), os.Mkdir(later, 0o755)); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(later) }()
	duplicate := command.New("cp", "--recursive", "--target-directory", later)
	for _, entry := range entries {
		if entry.Name() != "bin" && entry.Name() != ".git" {
			duplicate.Args = append(duplicate.Args, filepath.Join(g.workspace, entry.Name()))
		}
	}
	if err := command.Logged(ctx, command.Local{}, log, duplicate); err != nil {
		return err
	}
	file := filepath.Join(later, "charts", fixture.UpgradedChart, "Chart.yaml")
	chart, err := os.ReadFile(file)
	raised := regexp.MustCompile(`(?m)^(version|appVersion): .*`).ReplaceAll(chart, []byte("$1: "+fixture.NextVersion))
	if err := errors.Join(err, os.WriteFile(file, raised, 0o644)); err != nil {
		return err
	}
	return g.release(ctx, log, later, "operators/"+strings.TrimSuffix(fixture.UpgradedChart, operatorSuffix), fixture.NextVersion)
}

func (g *gitOps) installRookCRDs(ctx context.Context, log io.Writer) error {
	release, err := os.ReadFile(filepath.Join(g.workspace, "flux", "apps", "rook", "release.yaml"))
	if err != nil {
		return err
	}
	dir, err := download(ctx, g.dir, "github.com/rook/rook@"+string(regexp.MustCompile(`v\d+\.\d+\.\d+`).Find(release)))
	if err != nil {
		return err
	}
	return command.Logged(ctx, g.pool[0].Sharing(dir), log,
		command.New("kubectl", "apply", "--server-side", "--filename", filepath.Join(dir, "deploy", "examples", "crds.yaml")))
}
