// Package controller runs Aodh.
package controller

import (
	_ "embed"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	aodhv1 "github.com/c5c3/c5c3/operators/aodh/api/v1alpha1"
)

// +kubebuilder:rbac:groups=aodh.openstack.c5c3.io,resources=aodhs/status;aodhs/finalizers,verbs=patch;update

const configFile = "aodh.conf"

//go:embed adjust.py
var adjustScript string

// Operator is the aodh operator.
func Operator() operator.Operator {
	return service.Controller[*aodhv1.Aodh]{Plan: Plan}.Operator(catalog.Aodh, aodhv1.AddToScheme)
}

// Plan says what an Aodh resource consists of.
func Plan(aodh *aodhv1.Aodh, settings operator.Settings) (plan *service.Plan, err error) {
	spec := aodh.Spec
	api := service.WSGI{
		Module: "aodh.api.app:build_wsgi_app()", Port: catalog.Aodh.Port, HealthPath: "/healthcheck",
		Flags: []string{"--unique-cron", "0 3 -1 -1 -1 aodh-expirer"},
	}
	components := []service.Component{
		api.Launched().Component(service.API, service.APIReady, spec.API),
		{Name: "evaluator", Condition: "EvaluatorReady", Server: spec.Evaluator, Container: service.Started("", "aodh.evaluator:AlarmEvaluationService.run", "aodh-evaluator")},
		service.Worker("notifier", "NotifierReady", spec.Notifier, spec.Messaging, service.Launch("aodh-notifier")...),
	}
	if spec.Notifications != nil {
		components = append(components, service.Worker("listener", "ListenerReady", spec.Listener, spec.Notifications.Messaging, service.Launch("aodh-listener")...))
	}

	plan, err = service.Descriptor{
		Service: catalog.Aodh, Settings: settings, Resource: aodh, Spec: spec.ServiceSpec, Status: &aodh.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: spec.Notifications, Prometheus: &spec.Prometheus,

		ConfigFile: configFile, StockPath: true, Files: service.LaunchFiles(adjustScript),
		Derive: func(files map[string]string, in service.Inputs) error { return plan.PrometheusFile(files, in) },
		Configure: func(conf osloconf.File, in service.Inputs) {
			conf.Set("service_credentials", plan.ClientOptions(in.Login))
			conf.Set("evaluator", osloconf.Options{"workers": spec.Evaluator.Processes()})
			conf.Set("notifier", osloconf.Options{"workers": spec.Notifier.Processes()})
			conf.Set("listener", osloconf.Options{"workers": spec.Listener.Processes(), "event_alarm_topic": catalog.Aodh.Topic()})
		},

		Jobs:       []service.Job{service.Migration("aodh-dbsync")},
		Upgrade:    service.Upgrade{Check: service.UpgradeCheck("aodh-status", configFile)},
		Components: components,
	}.Plan()
	return plan, err
}
