// Package controller runs Cinder.
package controller

import (
	_ "embed"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	cinderv1 "github.com/c5c3/c5c3/operators/cinder/api/v1alpha1"
)

// +kubebuilder:rbac:groups=cinder.openstack.c5c3.io,resources=cinders,verbs=patch
// +kubebuilder:rbac:groups=cinder.openstack.c5c3.io,resources=cinders/status;cinders/finalizers,verbs=patch;update

const (
	configFile = "cinder.conf"
	// host is in the record of every volume, so it depends on no pod, node or resource.
	host = "cinder"

	scheduler     = "scheduler"
	backendsReady = "BackendsReady"
)

//go:embed files/daemon.py
var daemonScript string

// Operator is the cinder operator.
func Operator() operator.Operator {
	return service.Controller[*cinderv1.Cinder]{Plan: Plan, Prunes: []schema.GroupVersionKind{steps.DaemonSetKind}, Teardown: teardown}.Operator(catalog.Cinder, cinderv1.AddToScheme)
}

func teardown(cinder *cinderv1.Cinder, settings operator.Settings) []engine.Step {
	return agents.SitesOf(cinder, commonv1.Hypervisors{}, settings).Teardown()
}

// storage is a Cinder resource during one pass.
type storage struct {
	*service.Plan
	cinder *cinderv1.Cinder
	spec   cinderv1.CinderSpec
	// pools holds the pool of each RBD back end.
	pools map[commonv1.BackendName]*ceph.Pool
}

// Plan says what a Cinder resource consists of.
func Plan(cinder *cinderv1.Cinder, settings operator.Settings) (plan *service.Plan, err error) {
	spec := cinder.Spec
	s := &storage{cinder: cinder, spec: spec, pools: map[commonv1.BackendName]*ceph.Pool{}}

	components := []service.Component{
		service.WSGI{
			Module: "cinder.wsgi.api:application", Port: catalog.Cinder.Port, HealthPath: "/healthcheck",
			Flags: []string{"--pyargv", "--config-file " + service.Path(configFile)},
		}.Component(service.API, service.APIReady, spec.API),
		{Name: scheduler, Condition: "SchedulerReady", Server: commonv1.Server{Workload: spec.Scheduler.Workload}, Container: s.daemon(scheduler)},
	}
	for _, backend := range spec.Backends {
		components = append(components, s.volumeService(backend))
	}
	if spec.Backup != nil {
		components = append(components, s.backupService())
	}

	s.Plan, err = service.Descriptor{
		Service: catalog.Cinder, Settings: settings, Resource: cinder, Spec: spec.ServiceSpec, Status: &cinder.Status.ServiceStatus,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: spec.Notifications, Coordination: spec.Coordination,

		Prepare:    []engine.Step{{Name: "status", Run: s.resetStatus}},
		ConfigFile: configFile, Configure: s.configure,
		Files: map[string]string{"daemon.py": daemonScript},

		Jobs:       []service.Job{service.Migration(manage("sync")...)},
		Upgrade:    service.Upgrade{Check: service.UpgradeCheck("cinder-status", configFile), Online: manage("online_data_migrations"), Restart: true},
		Components: components,
		// Not after the API's rollout, during which it goes on answering.
		Finish: []engine.Step{
			{Name: "types", Condition: "VolumeTypesReady", After: []string{service.MigrationStep, service.CertificateStep}, Run: s.ensureTypes},
			{Name: "reports", Condition: backendsReady, After: []string{service.MigrationStep, service.CertificateStep}, Outside: true, Run: s.readReports},
		},
	}.Plan()
	return s.Plan, err
}

func manage(command string) []string {
	return []string{"cinder-manage", "--config-file", service.Path(configFile), "db", command}
}

// daemon runs cinder-NAME. The main file comes last, so that the user's overrides win over a component's own file.
func (s *storage) daemon(name string, ownFiles ...string) corev1.Container {
	command := []string{"python3", service.Path("daemon.py"), name}
	for _, file := range append(ownFiles, service.Path(configFile)) {
		command = append(command, "--config-file", file)
	}
	return workload.Checked(name, workload.ConnectedCheck(s.spec.Messaging.Hosts...), command...)
}

func (s *storage) configure(conf osloconf.File, in service.Inputs) {
	conf.Set(osloconf.Default, osloconf.Options{
		"host": host, "state_path": "/tmp",
		"glance_catalog_info": catalog.Glance.Type + "::internalURL",
		"service_down_time":   service.DownTime,
	})
	if name := s.defaultType(); name != "" {
		conf.Set(osloconf.Default, osloconf.Options{"default_volume_type": name})
	}
	if external := s.spec.Scheduler.ExternalScheduler; external.Enabled {
		conf.Set(osloconf.Default, osloconf.Options{"external_scheduler_api_url": external.URL(catalog.Cinder.Name)})
	}
	conf.Set("nova", s.ClientOptions(in.Login))
	conf.Set("nova", osloconf.Options{"interface": "internal"})
	conf.Set(osloconf.Default, s.CallerOptions("glance_ca_certificates_file", ""))
	s.UseKeyManager(conf)
	conf.Set("service_user", s.LoginOptions(in.Login))
	conf.Set("service_user", osloconf.Options{"send_service_user_token": true})
}
