// Package controller runs Vitrage.
package controller

import (
	_ "embed"
	"slices"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	vitragev1 "github.com/c5c3/c5c3/operators/vitrage/api/v1alpha1"
)

// +kubebuilder:rbac:groups=vitrage.openstack.c5c3.io,resources=vitrages/status;vitrages/finalizers,verbs=patch;update

const configFile = "vitrage.conf"

//go:embed adjust.py
var adjustScript string

// Operator is the vitrage operator.
func Operator() operator.Operator {
	return service.Controller[*vitragev1.Vitrage]{Plan: Plan}.Operator(catalog.Vitrage, vitragev1.AddToScheme)
}

// Plan says what a Vitrage resource consists of.
func Plan(vitrage *vitragev1.Vitrage, settings operator.Settings) (plan *service.Plan, err error) {
	spec := vitrage.Spec
	datasources := osloconf.List{"nova.zone", "nova.host", "nova.instance", "neutron.network", "neutron.port"}
	for _, source := range spec.Datasources {
		if !slices.Contains(datasources, source.Name) {
			datasources = append(datasources, source.Name)
		}
	}
	api := service.WSGI{Module: "adjust:api()", Port: catalog.Vitrage.Port, HealthPath: "/healthcheck"}
	sole := func(name, condition string, pods commonv1.Pods) service.Component {
		return service.Sole(name, condition, pods, spec.Messaging, service.Launch("vitrage-"+name)...)
	}

	plan, err = service.Descriptor{
		Service: catalog.Vitrage, Settings: settings, Resource: vitrage, Spec: spec.ServiceSpec, Status: &vitrage.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: spec.Notifications, Coordination: spec.Coordination,

		ConfigFile: configFile, StockPath: true, Files: service.LaunchFiles(adjustScript),
		Configure: func(conf osloconf.File, in service.Inputs) {
			conf.Set("service_credentials", plan.ClientOptions(in.Login))
			conf.Set("datasources", osloconf.Options{"types": datasources, "notification_topics": catalog.Vitrage.Topic()})
		},

		Jobs:    []service.Job{service.Migration("vitrage-dbsync")},
		Upgrade: service.Upgrade{Check: service.UpgradeCheck("vitrage-status", configFile)},
		Components: []service.Component{
			api.Launched().Component(service.API, service.APIReady, spec.API),
			sole("graph", "GraphReady", spec.Graph),
			sole("persistor", "WorkersReady", spec.Persistor),
			sole("ml", "WorkersReady", spec.MachineLearning),
			service.Worker("notifier", "WorkersReady", commonv1.Server{Workload: spec.Notifier}, spec.Messaging, service.Launch("vitrage-notifier")...),
		},
	}.Plan()
	return plan, err
}
