// Command release publishes the image and the chart that a Git tag stands for, and nothing else.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/c5c3/c5c3/images"
)

func main() {
	opts := images.Options{Progress: os.Stderr}
	flag.StringVar(&opts.Workspace, "workspace", ".", "root `directory` of the repository")
	flag.StringVar(&opts.Registry, "registry", images.DefaultRegistry, "`prefix` of the images; charts go below its path charts")
	tag := flag.String("tag", "", "a `tag` such as operators/nova/v0.2.0")
	flag.Parse()
	if err := run(opts, *tag); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(opts images.Options, tag string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	r, err := plan(opts, tag)
	if err != nil {
		return err
	}
	return r.publish(ctx, os.Stdout)
}
