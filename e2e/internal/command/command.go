// Package command runs programs, on this machine or inside a lab node.
package command

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// gracePeriod is how long a cancelled program has between SIGTERM and SIGKILL.
const gracePeriod = 5 * time.Second

// Command describes one run of a program.
type Command struct {
	Args []string
	Dir  string
	// Env is added to the runner's environment.
	Env            []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Runner runs a command to its end.
type Runner interface {
	Run(ctx context.Context, c Command) error
}

// Local runs commands where the calling process is.
type Local struct{}

// Run implements Runner.
func (Local) Run(ctx context.Context, c Command) error {
	return c.Prepare(ctx, c.Args[0], os.Environ()).Run()
}

// Prepare returns the command, ready to start the program at path on top of the given environment.
func (c Command) Prepare(ctx context.Context, path string, env []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, c.Args[1:]...)
	cmd.Dir = c.Dir
	cmd.Env = slices.Concat(env, c.Env)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Stdin, c.Stdout, c.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = gracePeriod
	return cmd
}

// Output returns what the command prints. An error quotes its standard error, unless c.Stderr takes that.
func Output(ctx context.Context, r Runner, c Command) (string, error) {
	var stdout, stderr bytes.Buffer
	c.Stdout = &stdout
	if c.Stderr == nil {
		c.Stderr = &stderr
	}
	if err := r.Run(ctx, c); err != nil {
		return "", c.failure(err, stderr.String())
	}
	return strings.TrimSpace(stdout.String()), nil
}

// Logged sends all that the command prints to log.
func Logged(ctx context.Context, r Runner, log io.Writer, c Command) error {
	c.Stdout, c.Stderr = log, log
	if err := r.Run(ctx, c); err != nil {
		return c.failure(err, "")
	}
	return nil
}

func (c Command) failure(err error, stderr string) error {
	if stderr = strings.TrimSpace(stderr); stderr != "" {
		return fmt.Errorf("%s: %w: %s", strings.Join(c.Args, " "), err, stderr)
	}
	return fmt.Errorf("%s: %w", strings.Join(c.Args, " "), err)
}

// New returns a command with nothing but arguments.
func New(args ...string) Command {
	return Command{Args: args}
}
