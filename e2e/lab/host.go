package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/node"
	"github.com/c5c3/c5c3/e2e/internal/poll"
	"github.com/c5c3/c5c3/e2e/internal/steps"
	"github.com/c5c3/c5c3/images"
)

// startHost runs a Debian host with sshd. It gets Podman and the agents' images here, since it can fetch nothing.
func (l *launch) startHost(ctx context.Context, log io.Writer) error {
	if !l.host.Running() {
		if err := l.bootHost(ctx, log); err != nil {
			return fmt.Errorf("%w%s", err, steps.Tail(l.host.BootLog(), 20))
		}
	}
	script, err := files.ReadFile("files/host.sh")
	if err != nil {
		return err
	}
	if err := command.Logged(ctx, l.host, log, command.Command{Args: []string{"sh", "-s", fixture.HostUser}, Stdin: bytes.NewReader(script)}); err != nil {
		return err
	}
	for _, image := range l.agentImages() {
		if err := l.loadIntoHost(ctx, log, image); err != nil {
			return err
		}
	}
	return errors.Join(
		node.Copy(l.host, "/run/login", l.node, fixture.HostLoginKey),
		node.Copy(l.host, "/etc/ssh/ssh_host_ed25519_key.pub", l.node, fixture.HostKey),
	)
}

func (l *launch) bootHost(ctx context.Context, log io.Writer) error {
	builder, err := l.imageBuilder(log)
	if err != nil {
		return err
	}
	tree, err := builder.RootTree(ctx, node.HostPackages...)
	if err != nil {
		return err
	}
	if err := l.host.Start(ctx, node.Sources{RootTree: tree}); err != nil {
		return err
	}
	return poll.Until(ctx, time.Second, 2*time.Minute, func(ctx context.Context) error {
		_, err := command.Output(ctx, l.host, command.New("systemctl", "is-active", "multi-user.target"))
		return err
	})
}

func (l *launch) loadIntoHost(ctx context.Context, log io.Writer, image images.Image) error {
	id, err := image.ConfigName()
	if err != nil {
		return err
	}
	loaded, err := command.Output(ctx, l.host, command.New("podman", "images", "--quiet", "--no-trunc"))
	if err != nil {
		return err
	}
	commands := []command.Command{command.New("podman", "tag", id.Hex, image.Reference.Name())}
	if !strings.Contains(loaded, id.Hex) {
		archive, writer := io.Pipe()
		defer func() { _ = archive.Close() }()
		go func() { writer.CloseWithError(images.WriteArchive(writer, image)) }()
		commands = []command.Command{{Args: []string{"podman", "load", "--quiet"}, Stdin: archive}, commands[0], command.New("podman", "image", "prune", "--force")}
	}
	for _, c := range commands {
		if err := command.Logged(ctx, l.host, log, c); err != nil {
			return err
		}
	}
	return nil
}
