// Package controller runs Watcher.
package controller

import (
	"cmp"
	_ "embed"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	watcherv1 "github.com/c5c3/c5c3/operators/watcher/api/v1alpha1"
)

// +kubebuilder:rbac:groups=watcher.openstack.c5c3.io,resources=watchers/status;watchers/finalizers,verbs=patch;update

const (
	configFile = "watcher.conf"
	systemCAs  = "/etc/ssl/certs/ca-certificates.crt"
)

//go:embed adjust.py
var adjustScript string

// Operator is the watcher operator.
func Operator() operator.Operator {
	return service.Controller[*watcherv1.Watcher]{Plan: Plan}.Operator(catalog.Watcher, watcherv1.AddToScheme)
}

// audits is a Watcher resource during one pass.
type audits struct{ *service.Plan }

// Plan says what a Watcher resource consists of.
func Plan(watcher *watcherv1.Watcher, settings operator.Settings) (plan *service.Plan, err error) {
	spec := watcher.Spec
	a := &audits{}
	api := service.WSGI{Module: "watcher.api.wsgi:initialize_wsgi_app()", Port: catalog.Watcher.Port, HealthPath: "/"}

	a.Plan, err = service.Descriptor{
		Service: catalog.Watcher, Settings: settings, Resource: watcher, Spec: spec.ServiceSpec, Status: &watcher.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: spec.Notifications, Prometheus: &spec.Prometheus,

		ConfigFile: configFile, StockPath: true, Configure: a.configure, Files: service.LaunchFiles(adjustScript), Derive: refusePath,

		Jobs:    []service.Job{service.Migration("watcher-db-manage", "upgrade")},
		Upgrade: service.Upgrade{Check: service.UpgradeCheck("watcher-status", configFile)},
		Components: []service.Component{
			api.Component(service.API, service.APIReady, spec.API),
			// When one of these starts, it cancels what its host was working on.
			service.Sole("decision-engine", "DecisionEngineReady", spec.DecisionEngine, spec.Messaging, service.Launch("watcher-decision-engine")...),
			service.Sole("applier", "ApplierReady", spec.Applier, spec.Messaging, service.Launch("watcher-applier")...),
		},
	}.Plan()
	return a.Plan, err
}

func refusePath(_ map[string]string, in service.Inputs) error {
	if in.Prometheus.URL.Path != "" {
		return engine.Blocked(engine.ReasonNotSupported, "the url in the Secret of spec.prometheus.secretRef has a path, and Watcher takes only a host and a port")
	}
	return nil
}

func (a *audits) configure(conf osloconf.File, in service.Inputs) {
	conf.Set(osloconf.Default, osloconf.Options{"host": catalog.Watcher.Name}) // A continuous audit belongs to a host.
	conf.Set("watcher_clients_auth", a.LoginOptions(in.Login))
	for _, peer := range []string{"keystone", "nova", "placement", "glance", "neutron", "cinder", "ironic"} {
		conf.Set(peer+"_client", a.CallerOptions("", "region_name"))
	}
	conf.Set("watcher_decision_engine", osloconf.Options{"notification_topics": catalog.Nova.Name + "." + catalog.Watcher.Topic()})

	server := in.Prometheus
	conf.Set("watcher_datasources", osloconf.Options{"datasources": "prometheus"})
	conf.Set("prometheus_client", osloconf.Options{"host": server.URL.Hostname(), "port": steps.PortOf(server.URL), "username": server.Username, "password": server.Password})
	if server.URL.Scheme == "https" {
		conf.Set("prometheus_client", osloconf.Options{"cafile": cmp.Or(a.TrustIfAny(catalog.Metrics, server.CA), systemCAs)}) // It is what turns TLS on.
	}
}
