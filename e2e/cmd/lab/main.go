//go:build linux

// Command lab runs a real OpenStack cloud on this machine. See docs/lab.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/c5c3/c5c3/e2e/internal/node"
	"github.com/c5c3/c5c3/e2e/lab"
)

const usage = `Usage:
  lab up [--cloud FILE] [--separate] [--until STEP]   start a cloud and boot a VM; safe to repeat
  lab exec -- COMMAND...                              run kubectl, helm, openstack or a shell inside
  lab clouds                                          forward the APIs to 127.0.0.1, and print a clouds.yaml
  lab reload [--separate]                             rebuild our operators and upgrade their charts
  lab e2e SUITE [--run PATTERN] [--cloud FILE] [--separate]
                                                      bring the lab up and run a suite in it
  lab bench [--installs COUNT]                        time new clouds, and measure an operator's memory
  lab down                                            stop everything and discard the cloud

  --cloud FILE    the ControlPlane to apply, in place of docs/examples/minimal.yaml
  --separate      run each operator from its own binary, as a release does
  --until STEP    stop after this step
  --run PATTERN   run only the suite's tests whose names match
`

// usageError is a mistake in the command line.
type usageError struct{ error }

// exitStatus is the status of a program that has said for itself what went wrong.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	node.RunStage()
	err := run(os.Args[1:])
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	}
	if mistake, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(os.Stderr, "lab: %v\n\n%s", mistake, usage)
		os.Exit(2)
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "lab: interrupted; `make up` goes on from here, and `make down` stops what has started")
		os.Exit(130)
	case err != nil:
		fmt.Fprintln(os.Stderr, "lab:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 {
		return usageError{errors.New("name a command")}
	}
	verb, args := args[0], args[1:]
	if verb == "help" || verb == "-h" || verb == "--help" {
		return flag.ErrHelp
	}
	l, err := lab.New(os.Stdout)
	if err != nil {
		return err
	}
	if verb == "exec" {
		return execute(l, args)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var opts lab.Options
	var action func() error
	flags := flag.NewFlagSet(verb, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	switch verb {
	case "up":
		flags.StringVar(&opts.CloudFile, "cloud", "", "")
		flags.StringVar(&opts.Until, "until", "", "")
		flags.BoolVar(&opts.Separate, "separate", false, "")
		action = func() error { return l.Up(ctx, opts) }
	case "reload":
		flags.BoolVar(&opts.Separate, "separate", false, "")
		action = func() error { return l.Reload(ctx, opts.Separate) }
	case "e2e":
		if len(args) == 0 {
			return usageError{errors.New("name a suite")}
		}
		suite := args[0]
		args = args[1:]
		only := flags.String("run", "", "")
		flags.StringVar(&opts.CloudFile, "cloud", "", "")
		flags.BoolVar(&opts.Separate, "separate", false, "")
		action = func() error { return l.E2E(ctx, suite, *only, opts) }
	case "bench":
		installs := flags.Int("installs", 3, "")
		action = func() error { return l.Bench(ctx, *installs) }
	case "clouds":
		action = func() error { return l.Clouds(ctx, os.Stderr) }
	case lab.ForwardCommand:
		return l.Forward(ctx, args)
	case "down":
		action = func() error { return l.Down(ctx) }
	default:
		return usageError{fmt.Errorf("unknown command %q", verb)}
	}
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return err
	} else if err != nil {
		return usageError{err}
	}
	if flags.NArg() > 0 {
		return usageError{fmt.Errorf("%s takes no argument %q", verb, flags.Arg(0))}
	}
	return action()
}

// execute ends as a shell would: with the program's status, 128 plus its signal, or 127 if there is no such program.
func execute(l *lab.Lab, args []string) error {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 {
		return usageError{errors.New("name a program to run")}
	}
	// The terminal sends an interrupt to the program too, and it is the program's to act on.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	err := l.Exec(ctx, args)
	if errors.Is(err, exec.ErrNotFound) {
		fmt.Fprintln(os.Stderr, "lab:", err)
		return exitStatus(127)
	}
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok {
		return err
	}
	if status, ok := exit.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return exitStatus(128 + int(status.Signal()))
	}
	return exitStatus(exit.ExitCode())
}
