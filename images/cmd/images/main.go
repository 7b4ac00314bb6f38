// Command images builds the project's container images, and writes them to an
// OCI layout or pushes them.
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
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "images:", err)
		os.Exit(1)
	}
}

func run() error {
	opts := images.Options{Progress: os.Stderr}
	flag.StringVar(&opts.Workspace, "workspace", ".", "root `directory` of the repository")
	flag.StringVar(&opts.Registry, "registry", images.DefaultRegistry, "`prefix` of the image references")
	flag.BoolVar(&opts.Testing, "testing", false, "build the images that Debian testing has a later OpenStack for")
	output := flag.String("output", "bin/images", "OCI layout `directory` to write to")
	push := flag.Bool("push", false, "push to the registry instead of writing a layout")
	list := flag.Bool("list", false, "print the references and build nothing")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: images [flags] [IMAGE...]\n\nBuilds the named images, or all of them.")
		flag.PrintDefaults()
	}
	flag.Parse()

	builder, err := images.NewBuilder(opts)
	if err != nil {
		return err
	}
	names := flag.Args()
	if len(names) == 0 {
		names = builder.Names()
	}
	if !*list {
		if err := publish(builder, names, *push, *output); err != nil {
			return err
		}
	}
	for _, name := range names {
		reference, err := builder.Reference(name)
		if err != nil {
			return err
		}
		fmt.Println(reference)
	}
	return nil
}

func publish(builder *images.Builder, names []string, push bool, layout string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	built, err := builder.Build(ctx, names...)
	if err != nil {
		return err
	}
	if push {
		return images.Push(ctx, built...)
	}
	return images.WriteLayout(layout, built...)
}
