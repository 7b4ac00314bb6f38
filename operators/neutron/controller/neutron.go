// Package controller runs Neutron.
package controller

import (
	_ "embed"
	"slices"
	"strings"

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
	neutronv1 "github.com/c5c3/c5c3/operators/neutron/api/v1alpha1"
)

// +kubebuilder:rbac:groups=neutron.openstack.c5c3.io,resources=neutrons,verbs=patch
// +kubebuilder:rbac:groups=neutron.openstack.c5c3.io,resources=neutrons/status;neutrons/finalizers,verbs=patch;update
// +kubebuilder:rbac:groups=c5c3.io,resources=hypervisorpools,verbs=get;list;watch

const (
	configFile = "neutron.conf"
	// The workers of one pod find each other in OVN's hash ring by a shared start time,
	// and uWSGI expands %t only in a file.
	uwsgiFile, uwsgiText = "uwsgi.ini", "[uwsgi]\nstart-time = %t\n"
)

const maintenanceFile = "maintenance.py"

//go:embed files/maintenance.py
var maintenanceScript string

// Operator is the neutron operator.
func Operator() operator.Operator {
	return service.Controller[*neutronv1.Neutron]{Plan: Plan, Prunes: []schema.GroupVersionKind{steps.DaemonSetKind}, Teardown: teardown}.Operator(catalog.Neutron, neutronv1.AddToScheme)
}

func teardown(neutron *neutronv1.Neutron, settings operator.Settings) []engine.Step {
	return agents.SitesOf(neutron, neutron.Spec.Hypervisors, settings).Teardown()
}

// network is a Neutron resource during one pass.
type network struct {
	*service.Plan
	spec neutronv1.NeutronSpec
	ovn  *ovn.Client
}

// Plan says what a Neutron resource consists of.
func Plan(neutron *neutronv1.Neutron, settings operator.Settings) (plan *service.Plan, err error) {
	spec := neutron.Spec
	n := &network{spec: spec}

	api := service.WSGI{
		Module: "neutron.wsgi.api:application", Port: catalog.Neutron.Port, HealthPath: "/healthcheck",
		Flags: []string{"--ini", service.Path(uwsgiFile)},
	}.Component(service.API, service.APIReady, spec.API)
	components := []service.Component{
		api,
		worker("periodic-workers", spec.PeriodicWorkers, "neutron-periodic-workers"),
		worker("maintenance-worker", spec.MaintenanceWorker, "python3", service.Path(maintenanceFile)),
	}

	n.Plan, err = service.Descriptor{
		Service: catalog.Neutron, Settings: settings, Resource: neutron, Spec: spec.ServiceSpec, Status: &neutron.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: spec.Notifications,

		ConfigFile: configFile, Configure: n.configure,
		Files: map[string]string{uwsgiFile: uwsgiText, maintenanceFile: maintenanceScript},
		Env:   []corev1.EnvVar{{Name: "OS_NEUTRON_CONFIG_DIR", Value: workload.FilesDir}, {Name: "OS_NEUTRON_CONFIG_FILES", Value: configFile}},

		Jobs:       []service.Job{service.Migration(migrate("heads")...)},
		Upgrade:    service.Upgrade{Check: service.UpgradeCheck("neutron-status", configFile), Expand: migrate("--expand")},
		Components: components,
	}.Plan()
	if err != nil {
		return nil, err
	}
	n.ovn = ovn.Connect(n.Plan, spec.OVN)
	n.Finish = n.metadataAgentSteps(neutron, settings)
	return n.Plan, nil
}

func migrate(target string) []string {
	return []string{"neutron-db-manage", "--config-file", service.Path(configFile), "upgrade", target}
}

func worker(name string, scale commonv1.Workload, command ...string) service.Component {
	return service.Component{
		Name: name, Condition: "WorkersReady", Server: commonv1.Server{Workload: scale},
		Container: workload.Checked("", workload.ConnectedCheck[string](), append(command, "--config-file", service.Path(configFile))...),
	}
}

func (n *network) configure(conf osloconf.File, in service.Inputs) {
	conf.Set(osloconf.Default, osloconf.Options{
		"core_plugin": "ml2", "service_plugins": "ovn-router", "global_physnet_mtu": n.spec.MTU,
		"state_path": "/tmp",
		// Until this many workers have joined OVN's hash ring, each reads it from the database for every event.
		"api_workers": n.spec.API.Processes(),
		// With OVN no agent talks to the broker.
		"rpc_workers": 0, "dhcp_agent_notification": false,
	})
	ml2 := n.spec.ML2
	if dns := n.spec.DNS; dns != nil {
		conf.Set(osloconf.Default, osloconf.Options{"external_dns_driver": "designate", "dns_domain": dns.Domain})
		conf.Set("designate", n.LoginOptions(in.Login))
		conf.Set("designate", osloconf.Options{"url": strings.TrimSuffix(string(dns.DesignateURL), "/") + "/v2"})
		// Each of these drivers includes the simpler ones, and two would publish every name twice.
		if !slices.ContainsFunc(ml2.ExtensionDrivers, func(driver neutronv1.Driver) bool { return strings.Contains(string(driver), "dns") }) {
			ml2.ExtensionDrivers = append(slices.Clip(ml2.ExtensionDrivers), "subnet_dns_publish_fixed_ip")
		}
	}
	conf.Set("ml2", osloconf.Options{
		"type_drivers": osloconf.ListOf(ml2.TypeDrivers), "tenant_network_types": osloconf.ListOf(ml2.TenantNetworkTypes),
		"mechanism_drivers": osloconf.ListOf(ml2.MechanismDrivers), "extension_drivers": osloconf.ListOf(ml2.ExtensionDrivers),
	})
	conf.Set("ml2_type_geneve", osloconf.Options{"vni_ranges": "1:65536", "max_header_size": 38})
	n.ovn.Configure(conf)
	conf.Set("ovn", osloconf.Options{"ovn_metadata_enabled": n.spec.MetadataAgent != nil})
	for _, peer := range []string{"nova", "placement"} {
		conf.Set(peer, n.ClientOptions(in.Login))
		conf.Set(peer, osloconf.Options{"endpoint_type": "internal"})
	}
}
