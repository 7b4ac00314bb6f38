// Package controller runs Placement.
package controller

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/workload"
	placementv1 "github.com/c5c3/c5c3/operators/placement/api/v1alpha1"
)

// +kubebuilder:rbac:groups=placement.openstack.c5c3.io,resources=placements/status;placements/finalizers,verbs=patch;update

const configFile = "placement.conf"

// Operator is the placement operator.
func Operator() operator.Operator {
	return service.Controller[*placementv1.Placement]{Plan: Plan}.Operator(catalog.Placement, placementv1.AddToScheme)
}

// Plan says what a Placement resource consists of.
func Plan(placement *placementv1.Placement, settings operator.Settings) (*service.Plan, error) {
	spec := placement.Spec
	api := service.WSGI{Module: "placement.wsgi.api:application", Port: catalog.Placement.Port, HealthPath: "/", Threads: 4}
	return service.Descriptor{
		Service: catalog.Placement, Settings: settings, Resource: placement, Spec: spec.ServiceSpec, Status: &placement.Status,
		Database: spec.Database, DatabaseSection: "placement_database", Keystone: &spec.Keystone,

		ConfigFile: configFile,
		Configure: func(conf osloconf.File, _ service.Inputs) {
			conf.Set("api", osloconf.Options{"auth_strategy": "keystone"})
		},
		Env: []corev1.EnvVar{{Name: "OS_PLACEMENT_CONFIG_DIR", Value: workload.FilesDir}},

		Jobs:       []service.Job{service.Migration(manage("sync")...)},
		Upgrade:    service.Upgrade{Check: service.UpgradeCheck("placement-status", configFile), Online: manage("online_data_migrations")},
		Components: []service.Component{api.Component(service.API, service.APIReady, spec.Server)},
	}.Plan()
}

func manage(command string) []string {
	return []string{"placement-manage", "--config-file", service.Path(configFile), "db", command}
}
