// Package controller runs Glance.
package controller

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	glancev1 "github.com/c5c3/c5c3/operators/glance/api/v1alpha1"
)

// +kubebuilder:rbac:groups=glance.openstack.c5c3.io,resources=glances,verbs=patch
// +kubebuilder:rbac:groups=glance.openstack.c5c3.io,resources=glances/status;glances/finalizers,verbs=patch;update

const (
	configFile   = "glance-api.conf"
	storageReady = "StorageReady"
)

// Operator is the glance operator.
func Operator() operator.Operator {
	return service.Controller[*glancev1.Glance]{Plan: Plan, Teardown: teardown}.Operator(catalog.Glance, glancev1.AddToScheme)
}

func teardown(glance *glancev1.Glance, _ operator.Settings) []engine.Step {
	return steps.DeleteData(glance.Spec.DeletionPolicy, steps.ClaimKind)
}

// stores is a Glance resource during one pass. Its steps add the stores that they find usable.
type stores struct {
	*service.Plan
	spec glancev1.GlanceSpec
	// pool is nil without Ceph.
	pool *ceph.Pool
	// conf holds the stores' options, and enabled their names and drivers.
	conf    osloconf.File
	enabled osloconf.List
	// tooMany is set if there are more replicas than can mount the volume.
	tooMany bool
}

// Plan says what a Glance resource consists of.
func Plan(glance *glancev1.Glance, settings operator.Settings) (plan *service.Plan, err error) {
	spec := glance.Spec
	s := &stores{spec: spec, conf: osloconf.File{}}

	// An upload holds a thread for as long as it lasts.
	api := service.WSGI{
		Module: "glance.common.wsgi_app:init_app()", Port: catalog.Glance.Port, HealthPath: "/healthcheck", Threads: 8, Streams: true,
		// Nova and Cinder upload in chunks of a mebibyte, which is just over uWSGI's default limit.
		Flags: []string{"--chunked-input-limit", strconv.Itoa(64 << 20), "--chunked-input-timeout", "600"},
	}.Component(service.API, service.APIReady, spec.Server)
	api.Complete = s.guardPool

	s.Plan, err = service.Descriptor{
		Service: catalog.Glance, Settings: settings, Resource: glance, Spec: spec.ServiceSpec, Status: &glance.Status,
		Database: spec.Database, Keystone: &spec.Keystone, Notifications: spec.Notifications,

		Prepare: append([]engine.Step{
			{Name: "volume", Condition: storageReady, Run: s.addVolume},
			{Name: swiftBackend, Condition: storageReady, After: []string{service.DatabaseStep}, Run: s.addSwift},
		}, s.poolSteps()...),
		Finish: []engine.Step{{Name: "sharing", Condition: storageReady, Run: s.reportSharing}},

		ConfigFile: configFile, Configure: s.configure,
		Env: []corev1.EnvVar{{Name: "OS_GLANCE_CONFIG_DIR", Value: workload.FilesDir}},

		Jobs: []service.Job{
			service.Migration(manage("sync")...),
			// They describe the properties of images and flavors to dashboards. A namespace that exists is left as it is.
			{Name: "metadefs", Condition: service.DatabaseReady, Command: manage("load_metadefs"), Seeds: true},
		},
		Upgrade:    service.Upgrade{Check: service.UpgradeCheck("glance-status", configFile), Expand: manage("expand"), Migrate: manage("migrate")},
		Components: []service.Component{api},
	}.Plan()
	return s.Plan, err
}

func manage(command string) []string {
	return []string{"glance-manage", "--config-file", service.Path(configFile), "db", command}
}

func (s *stores) configure(conf osloconf.File, _ service.Inputs) {
	conf.Set(osloconf.Default, osloconf.Options{"enabled_backends": s.enabled})
	if len(s.enabled) == 1 {
		// By default it also offers to copy an image to another store.
		conf.Set(osloconf.Default, osloconf.Options{"enabled_import_methods": "[glance-direct,web-download]"})
	}
	conf.Set("paste_deploy", osloconf.Options{"flavor": "keystone", "config_file": "/etc/glance/glance-api-paste.ini"})
	conf.Set("glance_store", osloconf.Options{"default_backend": s.backend()})
	conf.Merge(s.conf)
	s.configureSwift(conf)
	s.UseKeyManager(conf)
}
