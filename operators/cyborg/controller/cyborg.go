// Package controller runs Cyborg.
package controller

import (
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
	cyborgv1 "github.com/c5c3/c5c3/operators/cyborg/api/v1alpha1"
)

// +kubebuilder:rbac:groups=cyborg.openstack.c5c3.io,resources=cyborgs,verbs=patch
// +kubebuilder:rbac:groups=cyborg.openstack.c5c3.io,resources=cyborgs/status;cyborgs/finalizers,verbs=patch;update

const configFile, conductor = "cyborg.conf", "conductor"

// Operator is the cyborg operator.
func Operator() operator.Operator {
	return service.Controller[*cyborgv1.Cyborg]{Plan: Plan, Teardown: teardown, Prunes: []schema.GroupVersionKind{steps.DaemonSetKind}}.Operator(catalog.Cyborg, cyborgv1.AddToScheme)
}

func teardown(cyborg *cyborgv1.Cyborg, settings operator.Settings) []engine.Step {
	return agents.SitesOf(cyborg, cyborg.Spec.Hypervisors, settings).Teardown()
}

// devices is a Cyborg resource during one pass.
type devices struct {
	*service.Plan
	spec cyborgv1.CyborgSpec
}

// Plan says what a Cyborg resource consists of.
func Plan(cyborg *cyborgv1.Cyborg, settings operator.Settings) (plan *service.Plan, err error) {
	spec := cyborg.Spec
	d := &devices{spec: spec}
	api := service.WSGI{Module: "cyborg.api.wsgi_app:init_application()", Port: catalog.Cyborg.Port, HealthPath: "/"}

	d.Plan, err = service.Descriptor{
		Service: catalog.Cyborg, Settings: settings, Resource: cyborg, Spec: spec.ServiceSpec, Status: &cyborg.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone,

		ConfigFile: configFile, StockPath: true, Configure: d.configure,

		Jobs:    []service.Job{service.Migration("cyborg-dbsync", "upgrade")},
		Upgrade: service.Upgrade{Check: service.UpgradeCheck("cyborg-status", configFile), Online: []string{"cyborg-dbsync", "online_data_migrations"}},
		Components: []service.Component{
			api.Component(service.API, service.APIReady, spec.API),
			service.Worker(conductor, "ConductorReady", commonv1.Server{Workload: spec.Conductor}, spec.Messaging, "cyborg-conductor").Leading(),
		},
	}.Plan()
	if err != nil {
		return nil, err
	}
	d.Finish = compute.Agent{
		Spec: commonv1.Agent{Pods: spec.Compute.Pods}, After: conductor, Config: d.agentConfig, Mounts: []workload.Mount{workload.HostMount("devices", "/dev")},
		Containers: []corev1.Container{workload.Checked("", workload.ConnectedCheck(spec.Messaging.Hosts...), "cyborg-agent", "--config-file", service.Path(configFile))},
	}.Steps(d.Plan, agents.SitesOf(cyborg, spec.Hypervisors, settings))
	return d.Plan, nil
}

// agentConfig has no login: the agent fetches a bitstream with its caller's token.
func (d *devices) agentConfig(login steps.Login) osloconf.File {
	conf := d.BaseConfig()
	conf.Set("agent", osloconf.Options{"enabled_drivers": osloconf.List(d.spec.Compute.Drivers)})
	conf.Set("glance", d.ClientOptions(steps.Login{CA: login.CA}))
	// The pod is root already, and the image has no sudo.
	conf.Set("cyborg_sys_admin", osloconf.Options{"helper_command": "privsep-helper --config-file " + service.Path(configFile)})
	return conf
}

func (d *devices) configure(conf osloconf.File, in service.Inputs) {
	conf.Set(osloconf.Default, osloconf.Options{"host": catalog.Cyborg.Name}) // Each pod would leave a queue.
	for _, peer := range []string{"placement", "nova"} {
		conf.Set(peer, d.ClientOptions(in.Login))
	}
	conf.Set("glance", d.ClientOptions(steps.Login{CA: in.Login.CA}))
}
