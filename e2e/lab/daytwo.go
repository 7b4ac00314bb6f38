package lab

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/steps"
	"github.com/c5c3/c5c3/images"
)

// loadNextRelease adds the images from Debian testing to the others.
func (l *launch) loadNextRelease(ctx context.Context, log io.Writer) error {
	builder, err := images.NewBuilder(images.Options{Workspace: l.workspace, Progress: log, Testing: true})
	if err != nil {
		return err
	}
	built, err := builder.Build(ctx, l.neededImages(builder.Names())...)
	if err != nil {
		return err
	}
	return loadInto(ctx, log, l.node, slices.Concat(l.serviceImages, built)...)
}

// tool installs a program of hack/tools.txt, and returns its own path.
func (l *Lab) tool(ctx context.Context, name string) (string, error) {
	dir, err := command.Output(ctx, command.Local{}, command.New(filepath.Join(l.workspace, "hack", "tools.sh"), name))
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(filepath.Join(strings.TrimSpace(dir), name))
}

// awaitSwitch starts a test, and returns when that asks for a power cut. ended then gets its result.
// Otherwise it has failed or was not asked for, and ended is nil.
func (l *launch) awaitSwitch(test func() error) (ended chan error, err error) {
	signal, err := l.node.HostPath(fixture.PowerSwitch)
	if err != nil {
		return nil, err
	}
	ended = make(chan error, 1)
	go func() { ended <- test() }()
	for os.Remove(signal) != nil {
		select {
		case err := <-ended:
			return nil, err
		case <-time.After(100 * time.Millisecond):
		}
	}
	return ended, nil
}

// failHypervisor runs a test, and ends the pool's worker when that says so. The next run boots it again.
func (l *launch) failHypervisor(ctx context.Context, test func() error) error {
	ended, err := l.awaitSwitch(test)
	if ended == nil {
		return err
	}
	return errors.Join(l.pool[1].Stop(ctx), <-ended)
}

// cutPower runs the two stages of a test that the node's end would not let finish. The first says when to end it.
func (l *launch) cutPower(ctx context.Context, test command.Command, shared []string) error {
	stage := func(name string) error {
		test.Env = []string{fixture.StageVariable + "=" + name}
		return l.node.Sharing(shared...).Run(ctx, test)
	}
	if ended, err := l.awaitSwitch(func() error { return stage(fixture.BeforePowerCut) }); ended == nil {
		return err
	}

	err := l.runPlan(ctx, steps.Plan{{Name: "power-cut", Run: func(ctx context.Context, log io.Writer) error {
		if err := l.node.Restart(ctx, l.sources); err != nil {
			return err
		}
		if err := waitForNode(ctx, l.node); err != nil {
			return err
		}
		// What the lab itself keeps in /run.
		record, err := l.node.HostPath(fixture.CloudManifest)
		return errors.Join(err, os.WriteFile(record, l.cloud, 0o600), l.loadServiceImages(ctx, log))
	}}})
	if err != nil {
		return err
	}
	return stage(fixture.AfterPowerCut)
}
