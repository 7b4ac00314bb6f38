// Package controller runs CloudKitty.
package controller

import (
	_ "embed"
	"encoding/json"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	cloudkittyv1 "github.com/c5c3/c5c3/operators/cloudkitty/api/v1alpha1"
)

// +kubebuilder:rbac:groups=cloudkitty.openstack.c5c3.io,resources=cloudkitties/status;cloudkitties/finalizers,verbs=patch;update

const configFile, metricsFile = "cloudkitty.conf", "metrics.yaml"

//go:embed metrics.yaml
var defaultMetrics string

// Operator is the cloudkitty operator.
func Operator() operator.Operator {
	return service.Controller[*cloudkittyv1.CloudKitty]{Plan: Plan}.Operator(catalog.CloudKitty, cloudkittyv1.AddToScheme)
}

// prices is a CloudKitty resource during one pass.
type prices struct {
	*service.Plan
	spec cloudkittyv1.CloudKittySpec
}

// Plan says what a CloudKitty resource consists of.
func Plan(cloudkitty *cloudkittyv1.CloudKitty, settings operator.Settings) (plan *service.Plan, err error) {
	spec := cloudkitty.Spec
	r, files := &prices{spec: spec}, service.LaunchFiles("")
	if files[metricsFile] = defaultMetrics; len(spec.Metrics) > 0 {
		text, err := json.Marshal(map[string]any{"metrics": spec.Metrics})
		if err != nil {
			return nil, err
		}
		files[metricsFile] = string(text)
	}
	api := service.WSGI{Module: "cloudkitty.api.app:build_wsgi_app()", Port: catalog.CloudKitty.Port, HealthPath: "/healthcheck"}
	processor := service.Worker("processor", "ProcessorReady", spec.Processor, spec.Messaging, service.Launch("cloudkitty-processor")...)
	processor.Exclusive = spec.Coordination == nil // Two that share no lock would both charge for a period.

	r.Plan, err = service.Descriptor{
		Service: catalog.CloudKitty, Settings: settings, Resource: cloudkitty, Spec: spec.ServiceSpec, Status: &cloudkitty.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Coordination: spec.Coordination, Prometheus: &spec.Prometheus,

		ConfigFile: configFile, StockPath: true, Configure: r.configure, Files: files,

		Jobs: []service.Job{
			service.Migration("cloudkitty-dbsync", "upgrade"),
			{Name: "storage", Condition: service.DatabaseReady, Command: []string{"cloudkitty-storage-init"}},
		},
		Upgrade:    service.Upgrade{Check: service.UpgradeCheck("cloudkitty-status", configFile)},
		Components: []service.Component{api.Component(service.API, service.APIReady, spec.API), processor},
	}.Plan()
	return r.Plan, err
}

func (r *prices) configure(conf osloconf.File, in service.Inputs) {
	conf.Set(osloconf.Default, osloconf.Options{"host": catalog.CloudKitty.Name}) // Each pod would leave a queue.
	conf.Set("storage", osloconf.Options{"version": 1, "backend": "sqlalchemy"})
	conf.Set("collect", osloconf.Options{"collector": "prometheus", "scope_key": "project", "metrics_conf": service.Path(metricsFile)})
	server := in.Prometheus
	conf.Set("collector_prometheus", osloconf.Options{
		"prometheus_url": server.URL.String() + "/api/v1", "prometheus_user": server.Username, "prometheus_password": server.Password,
		"cafile": r.TrustIfAny(catalog.Metrics, server.CA),
	})
	// Prometheus would list only the projects that use something at this moment.
	conf.Set("fetcher", osloconf.Options{"backend": "keystone"})
	conf.Set("fetcher_keystone", r.LoginOptions(in.Login))
	conf.Set("fetcher_keystone", osloconf.Options{"ignore_rating_role": true})

	locks := any("file:///tmp/locks")
	if r.Coordination != nil {
		locks = conf["coordination"]["backend_url"]
		delete(conf, "coordination")
	}
	// This store cannot rate a period again.
	conf.Set("orchestrator", osloconf.Options{"coordination_url": locks, "max_workers": r.spec.Processor.Processes(), "max_workers_reprocessing": 0})
}
