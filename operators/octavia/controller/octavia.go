// Package controller runs Octavia.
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
	"github.com/c5c3/c5c3/lib-common/ovn"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	octaviav1 "github.com/c5c3/c5c3/operators/octavia/api/v1alpha1"
)

// +kubebuilder:rbac:groups=octavia.openstack.c5c3.io,resources=octavias,verbs=patch
// +kubebuilder:rbac:groups=octavia.openstack.c5c3.io,resources=octavias/status;octavias/finalizers,verbs=patch;update

const (
	configFile = "octavia.conf"
	// socketDir is where the OVN provider looks for the driver agent, whatever the configuration says.
	socketDir = "/run/octavia"
)

// Operator is the octavia operator.
func Operator() operator.Operator {
	return service.Controller[*octaviav1.Octavia]{Plan: Plan, Teardown: teardown, Prunes: []schema.GroupVersionKind{steps.DaemonSetKind}}.Operator(catalog.Octavia, octaviav1.AddToScheme)
}

func teardown(octavia *octaviav1.Octavia, settings operator.Settings) []engine.Step {
	return append(agents.SitesOf(octavia, commonv1.Hypervisors{}, settings).Teardown(), steps.DeleteData(octavia.Spec.DeletionPolicy, steps.SecretKind)...)
}

// balancers is an Octavia resource during one pass.
type balancers struct {
	*service.Plan
	spec octaviav1.OctaviaSpec
	ovn  *ovn.Client
	// management is known once its step is done.
	management management
}

// Plan says what an Octavia resource consists of.
func Plan(octavia *octaviav1.Octavia, settings operator.Settings) (plan *service.Plan, err error) {
	spec := octavia.Spec
	b := &balancers{spec: spec}
	api := service.WSGI{Module: "octavia.api.app:setup_app()", Port: catalog.Octavia.Port, HealthPath: "/", Threads: 4}.Component(service.API, service.APIReady, spec.API)
	api.Sidecars = []corev1.Container{workload.Checked("driver-agent", workload.CommandCheck("test", "-S", socketDir+"/status.sock"), "octavia-driver-agent")}
	api.Mounts = []workload.Mount{workload.Scratch("sockets", socketDir)}
	components := append([]service.Component{api}, b.amphoraComponents()...)
	if spec.Amphora == nil {
		components = append(components, service.Component{
			Name: "housekeeping", Condition: workersReady, Server: commonv1.Server{Workload: commonv1.Workload{Pods: spec.Housekeeping}},
			Container: corev1.Container{Command: []string{"octavia-housekeeping"}},
		})
	}

	b.Plan, err = service.Descriptor{
		Service: catalog.Octavia, Settings: settings, Resource: octavia, Spec: spec.ServiceSpec, Status: &octavia.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Keys: amphoraKeys(),

		Prepare:    []engine.Step{{Name: "providers", Condition: service.ConfigReady, After: []string{service.DatabaseStep}, Run: b.guardAmphorae}},
		ConfigFile: configFile, StockPath: true, Configure: b.configure,

		Jobs:       []service.Job{service.Migration("octavia-db-manage", "upgrade", "head")},
		Upgrade:    service.Upgrade{Check: service.UpgradeCheck("octavia-status", configFile)},
		Components: components,
	}.Plan()
	if err != nil {
		return nil, err
	}
	b.ovn = ovn.Connect(b.Plan, spec.OVN)
	return b.Plan, nil
}

func (b *balancers) configure(conf osloconf.File, in service.Inputs) {
	providers := osloconf.List{"ovn:Layer 4 in OVN"}
	if b.spec.Amphora != nil {
		providers = append(providers, "amphora:HAProxy in VMs")
	}
	conf.Set("api_settings", osloconf.Options{"enabled_provider_drivers": providers, "default_provider_driver": b.spec.DefaultProvider})
	conf.Set("driver_agent", osloconf.Options{"enabled_provider_agents": "ovn"})
	b.ovn.Configure(conf)
	conf.Set("oslo_messaging", osloconf.Options{"topic": "octavia_prov"})
	conf.Set("certificates", osloconf.Options{passphraseKey: in.Keys[passphraseKey]})

	for _, section := range []string{"service_auth", "neutron"} {
		conf.Set(section, b.ClientOptions(in.Login))
		conf.Set(section, osloconf.Options{"valid_interfaces": "internal"})
	}
	if b.spec.NeutronURL != "" {
		conf.Set("neutron", osloconf.Options{"endpoint_override": b.spec.NeutronURL})
	}
	// The last is Barbican.
	for _, peer := range []string{"nova", "glance", "cinder", "certificates"} {
		conf.Set(peer, b.CallerOptions("ca_certificates_file", "region_name"))
		conf.Set(peer, osloconf.Options{"endpoint_type": "internalURL"})
	}
}
