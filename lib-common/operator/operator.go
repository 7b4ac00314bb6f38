// Package operator is the main function of every c5c3 operator.
package operator

import (
	"errors"
	"flag"
	"fmt"
	"os"
	goruntime "runtime"
	"time"

	"go.uber.org/zap/zapcore"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"github.com/c5c3/c5c3/lib-common/engine"
)

// Operator is one binary's controllers.
type Operator struct {
	// Name is the name of the binary, the image and the chart.
	Name string
	// AddToScheme registers the Go types that the controllers use, beside Kubernetes' own.
	AddToScheme func(*runtime.Scheme) error
	// Controllers lists one for each kind.
	Controllers func(Settings) []engine.Runner
}

// NewManager returns a manager that runs the operator.
func (o Operator) NewManager(cluster *rest.Config, options manager.Options, settings Settings) (manager.Manager, error) {
	if options.Scheme == nil {
		options.Scheme = runtime.NewScheme()
	}
	if err := errors.Join(clientgoscheme.AddToScheme(options.Scheme), o.AddToScheme(options.Scheme)); err != nil {
		return nil, err
	}
	options.Cache.DefaultNamespaces = engine.CacheOf(settings.Namespaces)
	options.Metrics.SecureServing, options.Metrics.FilterProvider = true, GuardMetrics
	mgr, err := manager.New(cluster, options)
	if err != nil {
		return nil, err
	}
	err = errors.Join(mgr.AddHealthzCheck("ping", healthz.Ping), mgr.AddReadyzCheck("ping", healthz.Ping))
	for _, controller := range o.Controllers(settings) {
		err = errors.Join(err, controller.Register(mgr, settings.Namespaces...))
	}
	return mgr, err
}

// Main runs the operator with the process's flags until it is told to stop.
func (o Operator) Main() {
	if err := o.run(); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", o.Name, err)
		os.Exit(1)
	}
}

func (o Operator) run() error {
	// No profile is served, and a second scheme would repeat the one that client-go always fills.
	goruntime.MemProfileRate = 0
	options := manager.Options{
		Scheme:           clientgoscheme.Scheme,
		LeaderElectionID: o.Name + ".c5c3.io", LeaderElectionReleaseOnCancel: true,
		// At the default pace, twenty operators' leases would be most of an idle API server's work.
		LeaseDuration: new(30 * time.Second), RenewDeadline: new(20 * time.Second), RetryPeriod: new(5 * time.Second),
	}
	flag.BoolVar(&options.LeaderElection, "leader-elect", false, "Let only one replica work at a time.")
	flag.StringVar(&options.HealthProbeBindAddress, "health-probe-bind-address", ":8081", "Where /healthz and /readyz are served.")
	flag.StringVar(&options.Metrics.BindAddress, "metrics-bind-address", "0", "Where metrics are served, over TLS and to authorised tokens; 0 turns them off.")
	settings := DefaultSettings()
	settings.Bind(flag.CommandLine)
	logging := zap.Options{StacktraceLevel: zapcore.PanicLevel}
	logging.BindFlags(flag.CommandLine)
	flag.Parse()
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q", flag.Arg(0))
	}

	logger := zap.New(zap.UseFlagOptions(&logging))
	log.SetLogger(logger)
	klog.SetLogger(logger)

	cluster, err := config.GetConfig()
	if err != nil {
		return err
	}
	mgr, err := o.NewManager(cluster, options, settings)
	if err != nil {
		return err
	}
	return mgr.Start(signals.SetupSignalHandler())
}

// For is the operator with one controller, which gets the operator's name.
func For[T engine.Resource](name string, addToScheme func(*runtime.Scheme) error, controller func(Settings) engine.Controller[T]) Operator {
	return Operator{Name: name, AddToScheme: addToScheme, Controllers: func(settings Settings) []engine.Runner {
		c := controller(settings)
		c.Operator = name
		return []engine.Runner{c}
	}}
}
