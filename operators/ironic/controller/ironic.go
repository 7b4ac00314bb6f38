// Package controller runs Ironic.
package controller

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	ironicv1 "github.com/c5c3/c5c3/operators/ironic/api/v1alpha1"
)

// +kubebuilder:rbac:groups=ironic.openstack.c5c3.io,resources=ironics,verbs=patch
// +kubebuilder:rbac:groups=ironic.openstack.c5c3.io,resources=ironics/status;ironics/finalizers,verbs=patch;update

const (
	configFile, conductor = "ironic.conf", "conductor"
	stateDir              = "/var/lib/ironic"
	fakeHardware          = "fake-hardware"
)

// Operator is the ironic operator.
func Operator() operator.Operator {
	return service.Controller[*ironicv1.Ironic]{Plan: Plan, Teardown: teardown, Prunes: []schema.GroupVersionKind{steps.DaemonSetKind}}.Operator(catalog.Ironic, ironicv1.AddToScheme)
}

func teardown(ironic *ironicv1.Ironic, settings operator.Settings) []engine.Step {
	return agents.SitesOf(ironic, commonv1.Hypervisors{}, settings).Teardown()
}

// metal is an Ironic resource during one pass.
type metal struct {
	*service.Plan
	spec ironicv1.IronicSpec
}

// Plan says what an Ironic resource consists of.
func Plan(ironic *ironicv1.Ironic, settings operator.Settings) (plan *service.Plan, err error) {
	spec := ironic.Spec
	m := &metal{spec: spec}
	api := service.WSGI{Module: "ironic.wsgi:application", Port: catalog.Ironic.Port, HealthPath: "/"}
	driver := service.Worker(conductor, "ConductorReady", commonv1.Server{}, spec.Messaging, "ironic-conductor").Leading()
	// At its start it frees every node that is locked under its name.
	driver.Pods, driver.Exclusive = spec.Conductor, true
	driver.Mounts = []workload.Mount{workload.Scratch("state", stateDir), workload.Scratch("http", httpRoot)}
	driver.Prepare = []engine.Step{{Name: "last-conductor", Condition: driver.Condition, After: []string{service.MigrationStep}, Run: m.removeOtherConductor}}
	if spec.Provisioning != nil {
		driver.Run = func(ctx context.Context, p *engine.Pass) error { return m.runOnNetwork(ctx, p, driver.Container) }
	}

	m.Plan, err = service.Descriptor{
		Service: catalog.Ironic, Settings: settings, Resource: ironic, Spec: spec.ServiceSpec, Status: &ironic.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: spec.Notifications,

		ConfigFile: configFile, StockPath: true, Configure: m.configure,

		Jobs:       []service.Job{service.Migration("ironic-dbsync", "upgrade")},
		Upgrade:    service.Upgrade{Check: service.UpgradeCheck("ironic-status", configFile), Online: []string{"ironic-dbsync", "online_data_migrations"}, Restart: true},
		Components: []service.Component{api.Component(service.API, service.APIReady, spec.API), driver},
	}.Plan()
	return m.Plan, err
}

// removeOtherConductor cannot wait for pruning when the conductor moves to or from a node: one that stops marks their name as gone.
func (m *metal) removeOtherConductor(ctx context.Context, p *engine.Pass) error {
	onNode, other := m.spec.Provisioning != nil, steps.DaemonSetKind
	if onNode {
		other = steps.DeploymentKind
	}
	own := m.Component(conductor)
	if err := p.DeleteChildren(ctx, other, func(child client.Object) bool { return child.GetName() == own.ObjectMeta().Name }); err != nil {
		return err
	}
	pods, err := engine.ChildrenOf[corev1.Pod](ctx, p, own.Selector())
	for _, pod := range pods {
		if (pod.Namespace == own.Namespace) == onNode {
			return engine.Waiting("RollingOut", "the old conductor, in pod %s, is stopping", pod.Name)
		}
	}
	return err
}

func (m *metal) configure(conf osloconf.File, in service.Inputs) {
	interfaces := map[string]osloconf.List{
		"bios": {"no-bios", "redfish"}, "boot": {"ipxe", "pxe", "redfish-virtual-media"}, "deploy": {"direct", "ramdisk"},
		"inspect": {"agent", "redfish", "no-inspect"}, "raid": {"agent", "no-raid", "redfish"}, "vendor": {"ipmitool", "redfish", "no-vendor"},
	}
	for kind, names := range interfaces {
		if slices.Contains(m.spec.HardwareTypes, fakeHardware) {
			names = append(names, "fake")
		}
		conf.Set(osloconf.Default, osloconf.Options{"enabled_" + kind + "_interfaces": names})
	}
	conf.Set(osloconf.Default, osloconf.Options{
		"host": conductor, "state_path": stateDir, "enabled_hardware_types": osloconf.List(m.spec.HardwareTypes), "default_network_interface": "noop",
	})
	if m.Mixed() {
		conf.Set(osloconf.Default, osloconf.Options{"pin_release_version": m.Status.Release})
	}
	conf.Set("dhcp", osloconf.Options{"dhcp_provider": "none"})
	conf.Set("agent", osloconf.Options{"deploy_logs_local_path": stateDir + "/logs"})
	conf.Set("deploy", osloconf.Options{"http_root": httpRoot, "external_callback_url": m.PublicURL(service.API, catalog.Ironic.Port)})
	conf.Set("pxe", osloconf.Options{"tftp_root": tftpRoot, "tftp_master_path": stateDir + "/master_boot_images"})
	for _, peer := range []string{"service_catalog", "glance", "neutron", "nova", "cinder", "swift"} {
		conf.Set(peer, m.ClientOptions(in.Login))
		conf.Set(peer, osloconf.Options{"valid_interfaces": "internal"})
	}
	m.configureNetwork(conf)
}
