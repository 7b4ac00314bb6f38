// Package controller runs Mistral.
package controller

import (
	_ "embed"

	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	mistralv1 "github.com/c5c3/c5c3/operators/mistral/api/v1alpha1"
)

// +kubebuilder:rbac:groups=mistral.openstack.c5c3.io,resources=mistrals/status;mistrals/finalizers,verbs=patch;update

//go:embed adjust.py
var adjustScript string

// Operator is the mistral operator.
func Operator() operator.Operator {
	return service.Controller[*mistralv1.Mistral]{Plan: Plan}.Operator(catalog.Mistral, mistralv1.AddToScheme)
}

// Plan says what a Mistral resource consists of.
func Plan(mistral *mistralv1.Mistral, settings operator.Settings) (*service.Plan, error) {
	spec := mistral.Spec
	api := service.WSGI{Module: "mistral.api.app:init_wsgi()", Port: catalog.Mistral.Port, HealthPath: "/"}.Launched().Component(service.API, service.APIReady, spec.API)
	api.Container.Env = []corev1.EnvVar{{Name: "OS_CRON_TRIGGER__ENABLED", Value: "false"}} // The engine has them.
	server := func(name, condition string, pods commonv1.Workload) service.Component {
		return service.Worker(name, condition, commonv1.Server{Workload: pods}, spec.Messaging, service.Launch("mistral-server", "--server", name)...)
	}

	return service.Descriptor{
		Service: catalog.Mistral, Settings: settings, Resource: mistral, Spec: spec.ServiceSpec, Status: &mistral.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: spec.Notifications,

		ConfigFile: "mistral.conf", StockPath: true, Files: service.LaunchFiles(adjustScript),
		Configure: func(conf osloconf.File, _ service.Inputs) {
			conf.Set("notifier", osloconf.Options{"type": "local"})
		},

		Jobs: []service.Job{
			service.Migration("mistral-db-manage", "upgrade", "head"),
			{Name: "populate", Condition: service.DatabaseReady, Command: []string{"mistral-db-manage", "populate"}},
		},
		Components: []service.Component{
			api,
			server("engine", "EngineReady", spec.Engine).Leading(),
			server("executor", "ExecutorReady", spec.Executor),
			server("event-engine", "EventEngineReady", spec.EventEngine),
		},
	}.Plan()
}
