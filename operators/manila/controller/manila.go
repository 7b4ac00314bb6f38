// Package controller runs Manila.
package controller

import (
	"cmp"
	"slices"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	manilav1 "github.com/c5c3/c5c3/operators/manila/api/v1alpha1"
)

// +kubebuilder:rbac:groups=manila.openstack.c5c3.io,resources=manilas/status;manilas/finalizers,verbs=patch;update

const (
	configFile = "manila.conf"
	// host is in the record of every share, so it depends on no pod, node or resource.
	host      = "manila"
	scheduler = "scheduler"
)

// Operator is the manila operator.
func Operator() operator.Operator {
	return service.Controller[*manilav1.Manila]{Plan: Plan}.Operator(catalog.Manila, manilav1.AddToScheme)
}

// shares is a Manila resource during one pass.
type shares struct {
	*service.Plan
	spec manilav1.ManilaSpec
}

// Plan says what a Manila resource consists of.
func Plan(manila *manilav1.Manila, settings operator.Settings) (plan *service.Plan, err error) {
	spec := manila.Spec
	s := &shares{spec: spec}
	api := service.WSGI{Module: "manila.wsgi.wsgi:initialize_application()", Port: catalog.Manila.Port, HealthPath: "/healthcheck"}
	components := []service.Component{
		api.Component(service.API, service.APIReady, spec.API),
		service.Worker(scheduler, "SchedulerReady", commonv1.Server{Workload: spec.Scheduler}, spec.Messaging, "manila-scheduler"),
	}
	for _, backend := range spec.Backends {
		components = append(components, s.shareService(backend))
	}

	s.Plan, err = service.Descriptor{
		Service: catalog.Manila, Settings: settings, Resource: manila, Spec: spec.ServiceSpec, Status: &manila.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: spec.Notifications, Coordination: spec.Coordination,

		ConfigFile: configFile, StockPath: true, Configure: s.configure,

		Jobs:       []service.Job{service.Migration("manila-manage", "db", "sync")},
		Upgrade:    service.Upgrade{Check: service.UpgradeCheck("manila-status", configFile)},
		Components: components,
		Finish: []engine.Step{
			{Name: "types", Condition: "ShareTypesReady", After: []string{service.API}, Run: s.ensureTypes},
			{Name: "reports", Condition: backendsReady, After: []string{service.API}, Run: s.awaitReports},
		},
	}.Plan()
	return s.Plan, err
}

func (s *shares) configure(conf osloconf.File, in service.Inputs) {
	conf.Set(osloconf.Default, osloconf.Options{
		"host": host, "state_path": "/tmp", "service_down_time": service.DownTime,
	})
	var protocols osloconf.List
	for _, backend := range s.spec.Backends {
		if backend.CephFS != nil {
			protocols = append(protocols, "CEPHFS")
		} else {
			protocols = append(protocols, osloconf.ListOf(backend.Driver.Protocols)...)
		}
	}
	slices.Sort(protocols)
	if len(protocols) > 0 {
		conf.Set(osloconf.Default, osloconf.Options{
			"enabled_share_protocols": slices.Compact(protocols), "default_share_type": cmp.Or(s.spec.DefaultShareType, s.spec.Backends[0].Name),
		})
	}
	for _, peer := range []string{"neutron", "nova", "cinder", "glance"} {
		conf.Set(peer, s.ClientOptions(in.Login))
		conf.Set(peer, osloconf.Options{"endpoint_type": "internalURL"})
	}
}
