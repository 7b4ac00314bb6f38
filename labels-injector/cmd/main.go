// Command labels-injector copies labels from nodes to their pods.
package main

import (
	"flag"
	"fmt"
	"os"
	"strings"

	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/c5c3/c5c3/labels-injector/injector"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "labels-injector:", err)
		os.Exit(1)
	}
}

func run() error {
	labels := flag.String("labels", "", "Comma-separated keys of the labels to copy.")
	certificates := flag.String("cert-dir", "/etc/webhook", "Where the webhook's tls.crt and tls.key are.")
	flag.Parse()
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q", flag.Arg(0))
	}
	logger := zap.New()
	log.SetLogger(logger)
	klog.SetLogger(logger)

	cluster, err := config.GetConfig()
	if err != nil {
		return err
	}
	options := manager.Options{HealthProbeBindAddress: ":8081", WebhookServer: webhook.NewServer(webhook.Options{CertDir: *certificates})}
	mgr, err := injector.NewManager(cluster, options, strings.FieldsFunc(*labels, func(r rune) bool { return r == ',' }))
	if err != nil {
		return err
	}
	return mgr.Start(signals.SetupSignalHandler())
}
