package lab

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

const cloudTimeout = 20 * time.Minute

func (l *launch) applyCloud(ctx context.Context, log io.Writer) error {
	record, err := l.node.HostPath(fixture.CloudManifest)
	if err != nil {
		return err
	}
	if err := l.clearForOtherStorage(ctx, log, record); err != nil {
		return err
	}
	if err := l.kubectl.Apply(ctx, l.cloud); err != nil {
		return err
	}
	if err := os.WriteFile(record, l.cloud, 0o600); err != nil {
		return err
	}
	err = l.awaitCloud(ctx, log, "Ready")
	if err == nil && l.cloud.usesPools() {
		err = l.awaitCloud(ctx, log, "PoolsReady")
	}
	return err
}

func (l *launch) awaitCloud(ctx context.Context, log io.Writer, condition string) error {
	return command.Logged(ctx, l.node, log, command.New("c5c3ctl", "status", fixture.Cloud, "--namespace", fixture.Namespace,
		"--watch", "--until", condition, "--timeout", cloudTimeout.String()))
}

// installCLI gives the node c5c3ctl, which is also a plugin of its kubectl.
func (l *Lab) installCLI(ctx context.Context, log io.Writer) error {
	dir := filepath.Join(l.dir, "bin")
	build := goCommand(l.workspace, "build", "-v", "-ldflags=-s -w", "-o", filepath.Join(dir, "c5c3ctl"), "./cli/cmd/c5c3ctl")
	if err := command.Logged(ctx, command.Local{}, log, build); err != nil {
		return err
	}
	if err := command.Logged(ctx, l.node.Sharing(dir), log, command.New("install", filepath.Join(dir, "c5c3ctl"), "/usr/local/bin")); err != nil {
		return err
	}
	return command.Logged(ctx, l.node, log, command.New("ln", "-sf", "c5c3ctl", "/usr/local/bin/kubectl-c5c3"))
}

func (l *launch) addGateway(ctx context.Context, log io.Writer) error {
	return fixture.AddGateway(ctx, l.kubectl, log)
}

func (l *launch) bootVM(ctx context.Context, log io.Writer) error {
	cloud, err := demo.Connect(ctx, l.kubectl, l.node.DialContext)
	if errors.Is(err, demo.ErrServiceMissing) {
		note(log, "booting no VM: %v", err)
		return nil
	} else if err != nil {
		return err
	}
	l.vmAddress, err = cloud.Boot(ctx, log, l.guestDisk)
	return err
}
