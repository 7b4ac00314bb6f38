// Package controller runs Trove.
package controller

import (
	"context"
	_ "embed"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	trovev1 "github.com/c5c3/c5c3/operators/trove/api/v1alpha1"
)

// +kubebuilder:rbac:groups=trove.openstack.c5c3.io,resources=troves,verbs=patch
// +kubebuilder:rbac:groups=trove.openstack.c5c3.io,resources=troves/status;troves/finalizers,verbs=patch;update

const configFile, guestFile = "trove.conf", "trove-guestagent.conf"

// keyOptions have well-known defaults, and seal the calls to guests and their modules.
var keyOptions = []string{"taskmanager_rpc_encr_key", "inst_rpc_key_encr_key", "module_aes_cbc_key"}

//go:embed adjust.py
var adjustScript string

// Operator is the trove operator.
func Operator() operator.Operator {
	return service.Controller[*trovev1.Trove]{Plan: Plan, Teardown: teardown}.Operator(catalog.Trove, trovev1.AddToScheme)
}

func teardown(trove *trovev1.Trove, _ operator.Settings) []engine.Step {
	return steps.DeleteData(trove.Spec.DeletionPolicy, steps.SecretKind)
}

// databases is a Trove resource during one pass.
type databases struct {
	*service.Plan
	spec           trovev1.TroveSpec
	guestTransport string
}

// Plan says what a Trove resource consists of.
func Plan(trove *trovev1.Trove, settings operator.Settings) (plan *service.Plan, err error) {
	spec := trove.Spec
	d := &databases{spec: spec}
	api := service.WSGI{Module: "trove.cmd.app_wsgi:application", Port: catalog.Trove.Port, HealthPath: "/healthcheck"}

	d.Plan, err = service.Descriptor{
		Service: catalog.Trove, Settings: settings, Resource: trove, Spec: spec.ServiceSpec, Status: &trove.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: spec.Notifications,
		Keys: service.RandomKeys(24, "lose touch with every guest", "SELECT id FROM instances WHERE NOT deleted LIMIT 1", keyOptions...),

		Prepare:    []engine.Step{{Name: "guest-broker", Condition: service.ConfigReady, Run: d.readGuestBroker}},
		ConfigFile: configFile, StockPath: true, Configure: d.configure, Files: service.LaunchFiles(adjustScript), Derive: d.addGuestConfig,

		Jobs:    []service.Job{service.Migration("trove-manage", "db_sync")},
		Upgrade: service.Upgrade{Check: service.Launch("trove-status", "upgrade", "check")},
		Components: []service.Component{
			api.Launched().Component(service.API, service.APIReady, spec.API),
			service.Worker("taskmanager", "TaskManagerReady", commonv1.Server{Workload: spec.TaskManager}, spec.Messaging, service.Launch("trove-taskmanager")...).Leading(),
			service.Worker("conductor", "ConductorReady", spec.Conductor, spec.Messaging, "trove-conductor").Leading(),
		},
	}.Plan()
	return d.Plan, err
}

func (d *databases) readGuestBroker(ctx context.Context, p *engine.Pass) (err error) {
	broker := d.spec.Messaging
	if hosts := d.spec.Guests.BrokerHosts; len(hosts) > 0 {
		broker.Hosts = hosts
	}
	d.guestTransport, _, err = service.ReadTransport(ctx, p, "spec.messaging.secretRef", broker)
	return err
}

func (d *databases) configure(conf osloconf.File, in service.Inputs) {
	for _, option := range keyOptions {
		conf.Set(osloconf.Default, osloconf.Options{option: in.Keys[option]})
	}
	conf.Set(osloconf.Default, osloconf.Options{
		"guest_config": service.Path(guestFile), "trove_conductor_workers": d.spec.Conductor.Processes(), "management_networks": d.spec.Guests.ManagementNetwork,
		"trove_volume_support": true, "cinder_service_type": catalog.Cinder.Type, "use_nova_server_config_drive": true,
		"glance_endpoint_type": "internalURL", "swift_endpoint_type": "internalURL",
	})
	conf.Set("service_credentials", in.Login.Options)
	conf.Set("service_credentials", osloconf.Options{"region_name": d.Keystone.Region})
	delete(conf["service_credentials"], "auth_type")
}

// addGuestConfig gives guests the broker, and no other login.
func (d *databases) addGuestConfig(files map[string]string, _ service.Inputs) (err error) {
	conf := d.BaseConfig()
	delete(conf, "oslo_messaging_notifications")
	conf.Set(osloconf.Default, osloconf.Options{"transport_url": d.guestTransport, "log_dir": "/var/log/trove", "log_file": "trove-guestagent.log"})
	conf.Set("service_credentials", osloconf.Options{"region_name": d.Keystone.Region})
	if len(d.spec.Guests.BrokerHosts) > 0 {
		delete(conf["oslo_messaging_rabbit"], "ssl_enforce_hostname_verification") // Its certificate does not have these names.
	}
	if files[guestFile], err = conf.Render(); err != nil {
		return engine.Blocked(engine.ReasonInvalidSpec, "%s cannot be written: %v", guestFile, err)
	}
	return nil
}
