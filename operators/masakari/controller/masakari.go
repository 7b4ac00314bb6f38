// Package controller runs Masakari.
package controller

import (
	_ "embed"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/service/compute"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	masakariv1 "github.com/c5c3/c5c3/operators/masakari/api/v1alpha1"
)

// +kubebuilder:rbac:groups=masakari.openstack.c5c3.io,resources=masakaris,verbs=patch
// +kubebuilder:rbac:groups=masakari.openstack.c5c3.io,resources=masakaris/status;masakaris/finalizers,verbs=patch;update

const configFile = "masakari.conf"

//go:embed adjust.py
var adjustScript string

// Operator is the masakari operator.
func Operator() operator.Operator {
	return service.Controller[*masakariv1.Masakari]{Plan: Plan, Teardown: teardown, Prunes: []schema.GroupVersionKind{steps.DaemonSetKind}}.Operator(catalog.Masakari, masakariv1.AddToScheme)
}

func teardown(masakari *masakariv1.Masakari, settings operator.Settings) []engine.Step {
	return agents.SitesOf(masakari, masakari.Spec.Hypervisors, settings).Teardown()
}

// recovery is a Masakari resource during one pass.
type recovery struct {
	*service.Plan
	// The sites share one listing.
	listing sync.Once
	listed  inventory
	listErr error
}

// Plan says what a Masakari resource consists of.
func Plan(masakari *masakariv1.Masakari, settings operator.Settings) (plan *service.Plan, err error) {
	spec := masakari.Spec
	r := &recovery{}
	api := service.WSGI{Module: "masakari.cmd.api:initialize_application()", Port: catalog.Masakari.Port, HealthPath: "/"}

	r.Plan, err = service.Descriptor{
		Service: catalog.Masakari, Settings: settings, Resource: masakari, Spec: spec.ServiceSpec, Status: &masakari.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Coordination: spec.Coordination,

		ConfigFile: configFile, StockPath: true, Configure: r.configure, Files: service.LaunchFiles(adjustScript),

		Jobs:    []service.Job{service.Migration(service.Launch("masakari-manage", "db", "sync")...)},
		Upgrade: service.Upgrade{Check: service.UpgradeCheck("masakari-status", configFile)},
		Components: []service.Component{
			api.Component(service.API, service.APIReady, spec.API),
			service.Worker("engine", "EngineReady", commonv1.Server{Workload: spec.Engine}, spec.Messaging, "masakari-engine").Leading(),
		},
	}.Plan()
	if err != nil {
		return nil, err
	}
	sites := agents.SitesOf(masakari, spec.Hypervisors, settings)
	r.Finish = compute.Agent{
		Spec: spec.Compute, After: service.API, Config: r.monitorConfig, HostOption: "OS_DEFAULT__HOSTNAME", Mounts: []workload.Mount{compute.Libvirt()},
		Containers: []corev1.Container{monitor("instance"), monitor("introspectiveinstance")},
	}.Steps(r.Plan, sites)
	// They do not wait for the monitors, which cannot roll out on a node that has failed.
	r.Finish = append(r.Finish, sites.Each(engine.Step{Name: "hosts", Condition: "HostsWatched", Optional: true, After: []string{service.ConfigStep}}, r.watchHosts)...)
	return r.Plan, nil
}

func monitor(name string) corev1.Container {
	return service.Started(name, "libvirt:virConnect.setKeepAlive", "masakari-"+name+"monitor", "--config-file", service.Path(configFile))
}

func (r *recovery) monitorConfig(login steps.Login) osloconf.File {
	conf := osloconf.File{}
	conf.Set("api", r.LoginOptions(login))
	conf.Set("api", osloconf.Options{"region": r.Keystone.Region})
	return conf
}

func (r *recovery) configure(conf osloconf.File, in service.Inputs) {
	option := in.Login.Option
	conf.Set(osloconf.Default, r.CallerOptions("nova_ca_certificates_file", "os_region_name"))
	conf.Set(osloconf.Default, osloconf.Options{
		"host":                        catalog.Masakari.Name, // Each pod would leave a queue.
		"nova_catalog_admin_info":     catalog.Nova.Type + "::internalURL",
		"os_privileged_user_auth_url": r.Keystone.AuthURL, "os_privileged_user_name": option("username"), "os_privileged_user_password": option("password"),
		"os_privileged_user_tenant": option("project_name"), "os_user_domain_name": option("user_domain_name"), "os_project_domain_name": option("project_domain_name"),
		// Nova evacuates no host that it takes for alive.
		"wait_period_after_service_update": service.DownTime + 10,
	})
	conf.Set("wsgi", osloconf.Options{"api_paste_config": "/etc/masakari/api-paste.ini"})
	conf.Set("taskflow", osloconf.Options{"connection": in.DatabaseURL(r.Database.Database)})
}
