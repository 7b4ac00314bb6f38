// Package controller runs Nova.
package controller

import (
	"context"
	_ "embed"
	"strconv"

	corev1 "k8s.io/api/core/v1"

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
	novav1 "github.com/c5c3/c5c3/operators/nova/api/v1alpha1"
)

// +kubebuilder:rbac:groups=nova.openstack.c5c3.io,resources=novas,verbs=patch
// +kubebuilder:rbac:groups=nova.openstack.c5c3.io,resources=novas/status;novas/finalizers,verbs=patch;update

const (
	configFile   = "nova.conf"
	consoleProxy = "console-proxy"
	consolePort  = 6080
	conductor    = "conductor"
	computeReady = "ComputeReady"
)

//go:embed files/migrate.py
var migrateScript string

// Operator is the nova operator.
func Operator() operator.Operator {
	return operator.For("nova-operator", novav1.AddToScheme, func(settings operator.Settings) engine.Controller[*novav1.Nova] {
		return engine.Controller[*novav1.Nova]{
			Steps:    func(nova *novav1.Nova) ([]engine.Step, error) { return service.StepsOf(Plan(nova, settings)) },
			Teardown: agents.Teardown[*novav1.Nova],
			Prunes:   service.Kinds(steps.DaemonSetKind),
		}
	})
}

// cloud is a Nova resource during one pass.
type cloud struct {
	*service.Plan
	nova *novav1.Nova
	cell novav1.Cell

	metadataSecret string
	// ephemeral is nil for local disks.
	ephemeral *ceph.Pool
}

// Plan says what a Nova resource consists of.
func Plan(nova *novav1.Nova, settings operator.Settings) (plan *service.Plan, err error) {
	spec := nova.Spec
	c := &cloud{nova: nova, cell: novav1.Cell{Name: "cell1"}}
	if len(spec.Cells) > 0 {
		c.cell = spec.Cells[0]
	}
	if c.cell.ComputeRef != nil {
		return nil, engine.Blocked(engine.ReasonNotSupported, "spec.cells[0].computeRef: this version runs hypervisors in its own cluster only; remove the field")
	}

	if spec.Compute.CertSecretRef != nil && !spec.TLS.On() {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.compute.certSecretRef needs spec.tls, whose certificate the console proxy shows to guests")
	}

	migration := service.Migration("python3", service.Path("migrate.py"), service.Path(configFile), string(spec.Database.CellDatabase), c.cell.Name)
	migration.Input = func() any { return c.cell.Name }

	storage := c.cephSteps()
	c.Plan, err = service.Descriptor{
		Service: catalog.Nova, Settings: settings, Resource: nova, Spec: spec.ServiceSpec, Status: &nova.Status.ServiceStatus,
		Database: spec.Database.Database, MoreDatabases: []commonv1.DatabaseName{spec.Database.APIDatabase, spec.Database.CellDatabase},
		Messaging: &spec.Messaging, Keystone: &spec.Keystone,

		Prepare:    []engine.Step{{Name: "metadata-secret", Condition: service.ConfigReady, Run: c.readMetadataSecret}},
		ConfigFile: configFile, Configure: c.configure,
		Files: map[string]string{"migrate.py": migrateScript, workload.ConnectedFile: workload.ConnectedScript},
		Env:   []corev1.EnvVar{{Name: "OS_NOVA_CONFIG_FILES", Value: "/etc/nova/api-paste.ini;" + service.Path(configFile)}},

		Jobs:       []service.Job{migration},
		Components: c.components(),
		Finish: append(storage, []engine.Step{
			{Name: "libvirt", Condition: computeReady, After: []string{steps.DependenciesStep}, Run: c.runLibvirt},
			{Name: "addresses", Run: c.listHypervisors},
			// A conductor understands older compute services, but not newer ones.
			{Name: "compute", Condition: computeReady, After: append(engine.Names(storage...), conductor), Run: c.runCompute},
			{Name: "hosts", Condition: "CellsReady", After: []string{service.MigrationStep}, Run: c.checkHosts},
		}...),
	}.Plan()
	if err != nil {
		return nil, err
	}
	if _, err := catalog.Nova.Release(c.Release, spec.Compute.Image.Tag); err != nil {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.compute.image.tag: %v", err)
	}
	return c.Plan, nil
}

func (c *cloud) components() []service.Component {
	spec := c.nova.Spec
	daemon := func(command string, check corev1.ProbeHandler) corev1.Container {
		return workload.Checked("", check, command, "--config-file", service.Path(configFile))
	}
	worker := func(name, condition string, server commonv1.Server, workersVariable string) service.Component {
		container := daemon("nova-"+name, workload.ConnectedCheck(spec.Messaging.Hosts...))
		container.Env = []corev1.EnvVar{{Name: workersVariable, Value: strconv.Itoa(int(server.Processes()))}}
		return service.Component{Name: name, Condition: condition, Server: server, Container: container}
	}

	scheduler := worker("scheduler", "SchedulerReady", spec.Scheduler.Server, "OS_SCHEDULER__WORKERS")
	scheduler.Complete = c.addExternalScheduler

	components := []service.Component{
		service.WSGI{Module: "nova.wsgi.osapi_compute:application", Port: catalog.Nova.Port, HealthPath: "/"}.
			Component(service.API, service.APIReady, spec.API),
		service.WSGI{Module: "nova.wsgi.metadata:application", Port: catalog.MetadataPort, HealthPath: "/"}.
			Component("metadata", "MetadataReady", spec.Metadata.Server),
		scheduler,
		worker(conductor, "ConductorReady", spec.Conductor, "OS_CONDUCTOR__WORKERS"),
		{
			Name: consoleProxy, Condition: "ConsoleProxyReady", Server: commonv1.Server{Workload: spec.ConsoleProxy}, Public: true,
			Container: workload.Serving(daemon("nova-novncproxy", workload.TCPCheck(consolePort)), consolePort),
		},
	}
	for i := range components {
		// Replicas share a host name. With their pods' names, each rollout would leave dead services in the database.
		host := corev1.EnvVar{Name: "OS_DEFAULT__HOST", Value: c.nova.Name + "-" + components[i].Name}
		components[i].Container.Env = append(components[i].Container.Env, host)
		components[i].Inputs = c.cell.Name // They read the cells only at their start.
	}
	return components
}

func (c *cloud) readMetadataSecret(ctx context.Context, p *engine.Pass) (err error) {
	if c.nova.Spec.ServiceAuth != nil {
		p.Ignore("spec.serviceAuth", "Nova calls every service with the login in spec.keystone")
	}
	if ref := c.nova.Spec.Metadata.SharedSecretRef; ref != nil {
		c.metadataSecret, err = steps.ReadSecretKey(ctx, p, "spec.metadata.sharedSecretRef", *ref)
	}
	return err
}

func (c *cloud) configure(conf osloconf.File, in service.Inputs) {
	c.configureClients(conf, in.Login)
	// Host discovery is a periodic task, and would first wait for up to a minute.
	conf.Set(osloconf.Default, osloconf.Options{"state_path": "/tmp", "periodic_fuzzy_delay": 1, "service_down_time": service.DownTime})
	conf.Set("scheduler", osloconf.Options{"discover_hosts_in_cells_interval": 5})
	conf.Set("api_database", in.DatabaseOptions(c.nova.Spec.Database.APIDatabase))
	if c.Spec.TLS.On() {
		conf.Set(osloconf.Default, osloconf.Options{"ssl_only": true, "cert": service.PublicCertPath, "key": service.PublicKeyPath})
	}
	if c.nova.Spec.Compute.CertSecretRef != nil {
		conf.Set("vnc", osloconf.Options{
			"auth_schemes": "vencrypt", "vencrypt_ca_certs": service.CAPath, "vencrypt_client_cert": service.CertPath, "vencrypt_client_key": service.KeyPath,
		})
	}
	if c.metadataSecret != "" {
		conf.Set("neutron", osloconf.Options{"service_metadata_proxy": true, "metadata_proxy_shared_secret": c.metadataSecret})
	}
}

// configureClients sets up the calls to other services, for the control plane and for hypervisors.
func (c *cloud) configureClients(conf osloconf.File, login steps.Login) {
	conf.Set("placement", c.ClientOptions(login))
	conf.Set("neutron", c.ClientOptions(login))
	for _, withCallersToken := range []string{"glance", "keystone"} {
		conf.Set(withCallersToken, c.ClientOptions(steps.Login{CA: login.CA}))
	}
	conf.Set("cinder", c.LoginOptions(login))
	conf.Set("cinder", osloconf.Options{"catalog_info": catalog.Cinder.Type + "::internalURL"})
	if c.Keystone.Region != "" {
		conf.Set("cinder", osloconf.Options{"os_region_name": c.Keystone.Region})
	}
	conf.Set("service_user", c.LoginOptions(login))
	conf.Set("service_user", osloconf.Options{"send_service_user_token": true})
}
