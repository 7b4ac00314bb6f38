// Package controller runs Nova.
package controller

import (
	"context"
	_ "embed"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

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
	return service.Controller[*novav1.Nova]{Plan: Plan, Teardown: teardown, Prunes: []schema.GroupVersionKind{steps.DaemonSetKind}}.Operator(catalog.Nova, novav1.AddToScheme)
}

// cloud is a Nova resource during one pass.
type cloud struct {
	*service.Plan
	nova     *novav1.Nova
	settings operator.Settings
	cells    []*cell
	sites    []*site

	metadataSecret string
	// ephemeral is nil for local disks.
	ephemeral *ceph.Pool
	// started counts the migrations that this pass has begun.
	started int
	// claimedNow names the nodes that it has claimed.
	claimedNow []string
}

// Plan says what a Nova resource consists of.
func Plan(nova *novav1.Nova, settings operator.Settings) (plan *service.Plan, err error) {
	spec := nova.Spec
	c := &cloud{nova: nova, settings: settings}
	if c.cells, err = cellsOf(spec); err != nil {
		return nil, err
	}
	if spec.Compute.CertSecretRef != nil && !spec.TLS.On() {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.compute.certSecretRef needs spec.tls, whose certificate the console proxy shows to guests")
	}
	for _, k := range spec.Cells {
		if k.ComputeRef != nil && k.ComputeRef.Name == commonv1.ExternalPool && spec.Hypervisors.DataPlaneRef == nil {
			return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.cells[%s].computeRef names the pool external, which needs spec.hypervisors.dataPlaneRef", k.Name)
		}
	}

	migration := service.Migration(append([]string{
		"python3", service.Path("migrate.py"), "all", service.Path(configFile), string(spec.Database.CellDatabase), c.cells[0].Name,
	}, c.droppedCells()...)...)
	migration.Input = func() any { return append([]string{c.cells[0].Name}, c.droppedCells()...) }

	var notifications *commonv1.Notifications
	if spec.Notifications != nil {
		notifications = &spec.Notifications.Notifications
	}

	c.Plan, err = service.Descriptor{
		Service: catalog.Nova, Settings: settings, Resource: nova, Spec: spec.ServiceSpec, Status: &nova.Status.ServiceStatus,
		Database: spec.Database.Database, MoreDatabases: []commonv1.DatabaseName{spec.Database.APIDatabase, spec.Database.CellDatabase},
		OptionalDatabases: len(c.cells) - 1, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: notifications,

		Prepare: []engine.Step{
			{Name: "metadata-secret", Condition: service.ConfigReady, Run: c.readMetadataSecret},
			{Name: "dropped-cells", Condition: service.ConfigReady, After: []string{service.DatabaseStep}, Run: c.guardCells},
		},
		ConfigFile: configFile, Configure: c.configure,
		Files: map[string]string{"migrate.py": migrateScript, allCellsFile: allCellsScript},
		Env:   []corev1.EnvVar{{Name: "OS_NOVA_CONFIG_FILES", Value: "/etc/nova/api-paste.ini;" + service.Path(configFile)}},

		Jobs: []service.Job{migration},
		Upgrade: service.Upgrade{
			Check: service.UpgradeCheck("nova-status", configFile), Restart: true, OptionalDatabases: c.furtherDatabases(),
			Online: []string{"python3", service.Path("migrate.py"), "online", service.Path(configFile)},
		},
		Components: c.components(),
	}.Plan()
	if err != nil {
		return nil, err
	}
	c.Finish = c.hypervisorSteps(c.cephSteps())
	if _, err := catalog.Nova.Release(c.Release, spec.Compute.Image.Tag); err != nil {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.compute.image.tag: %v", err)
	}
	return c.Plan, nil
}

// teardown needs no more of the plan than the images, so a spec that is refused can still be deleted.
func teardown(nova *novav1.Nova, settings operator.Settings) []engine.Step {
	c := &cloud{nova: nova, settings: settings, Plan: &service.Plan{Descriptor: service.Descriptor{Service: catalog.Nova, Resource: nova}, Release: nova.Status.Release}}
	c.Release, _ = catalog.Nova.Release(c.Release, "")
	return sitesOf(nova, c).Teardown(c.releaseAll)
}

func (c *cloud) daemon(command string, check corev1.ProbeHandler) corev1.Container {
	container := workload.Checked("", check, command, "--config-file", service.Path(configFile))
	if len(c.mappedCells()) > 1 && command != "nova-"+conductor {
		container.Command = append([]string{"python3", service.Path(allCellsFile)}, container.Command...)
	}
	return container
}

func (c *cloud) worker(name, program, condition string, server commonv1.Server) service.Component {
	container := c.daemon("nova-"+program, workload.ConnectedCheck(c.nova.Spec.Messaging.Hosts...))
	container.Env = []corev1.EnvVar{{Name: "OS_" + strings.ToUpper(program) + "__WORKERS", Value: strconv.Itoa(int(server.Processes()))}}
	return service.Component{Name: name, Condition: condition, Server: server, Container: container, Leads: program == conductor}
}

func (c *cloud) components() []service.Component {
	spec := c.nova.Spec
	scheduler := c.worker("scheduler", "scheduler", "SchedulerReady", spec.Scheduler.Server)
	scheduler.Complete = c.completeScheduler
	firstConductor := c.worker(conductor, conductor, "ConductorReady", spec.Conductor)
	firstConductor.StartsFirst = true // nova-compute waits for it.

	components := []service.Component{
		service.WSGI{Module: "nova.wsgi.osapi_compute:application", Port: catalog.Nova.Port, HealthPath: "/"}.
			Component(service.API, service.APIReady, spec.API),
		service.WSGI{Module: "nova.wsgi.metadata:application", Port: catalog.MetadataPort, HealthPath: "/"}.
			Component("metadata", "MetadataReady", spec.Metadata.Server),
		scheduler,
		firstConductor,
		{
			Name: consoleProxy, Condition: "ConsoleProxyReady", Server: commonv1.Server{Workload: spec.ConsoleProxy}, Public: true,
			Container: workload.Serving(c.daemon("nova-novncproxy", workload.TCPCheck(consolePort)), consolePort),
		},
	}
	for i := range components {
		components[i].Inputs = c.mappedCells()
	}
	for _, k := range c.cells[1:] {
		components = append(components, c.ownConductor(k))
	}
	for i := range components {
		// Replicas share a host name. With their pods' names, each rollout would leave dead services in the database.
		host := corev1.EnvVar{Name: "OS_DEFAULT__HOST", Value: c.nova.Name + "-" + components[i].Name}
		components[i].Container.Env = append(components[i].Container.Env, host)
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
	if len(c.sites) > 1 {
		// Nova refuses a host with servers a new availability zone, so we enable each once it is in its pool's.
		conf.Set(osloconf.Default, osloconf.Options{"enable_new_services": false})
	}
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
	if c.Mixed() {
		conf.Set("upgrade_levels", osloconf.Options{"compute": "auto"})
	}
	if c.Release >= "2026.1" {
		// It sleeps this long whether or not it has work, by default for longer than a pod has to stop.
		conf.Set(osloconf.Default, osloconf.Options{"manager_shutdown_timeout": 15})
	}
	c.configureVersionedNotifications(conf)
	conf.Set("placement", c.ClientOptions(login))
	conf.Set("neutron", c.ClientOptions(login))
	for _, withCallersToken := range []string{"glance", "keystone", "cyborg"} {
		conf.Set(withCallersToken, c.ClientOptions(steps.Login{CA: login.CA}))
	}
	conf.Set("cinder", c.LoginOptions(login))
	conf.Set("cinder", osloconf.Options{"catalog_info": catalog.Cinder.Type + "::internalURL"})
	if c.Keystone.Region != "" {
		conf.Set("cinder", osloconf.Options{"os_region_name": c.Keystone.Region})
	}
	c.UseKeyManager(conf)
	conf.Set("service_user", c.LoginOptions(login))
	conf.Set("service_user", osloconf.Options{"send_service_user_token": true})
}

func (c *cloud) configureVersionedNotifications(conf osloconf.File) {
	spec, format := c.nova.Spec.Notifications, "both"
	if spec == nil || len(spec.VersionedTopics) == 0 {
		return
	} else if len(spec.Topics) == 0 {
		format = "versioned"
	}
	conf.Set("oslo_messaging_notifications", osloconf.Options{"driver": "messagingv2"})
	conf.Set("notifications", osloconf.Options{
		"notification_format": format, "versioned_notifications_topics": osloconf.List(spec.VersionedTopics), "notify_on_state_change": "vm_state",
	})
}
