// Package controller runs Glance.
package controller

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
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
// +kubebuilder:rbac:groups="",resources=persistentvolumeclaims,verbs=get;list;watch;create;patch;delete

const (
	configFile   = "glance-api.conf"
	dataDir      = "/var/lib/glance"
	storageReady = "StorageReady"
)

// Operator is the glance operator.
func Operator() operator.Operator {
	return operator.For("glance-operator", glancev1.AddToScheme, func(settings operator.Settings) engine.Controller[*glancev1.Glance] {
		return engine.Controller[*glancev1.Glance]{
			Steps: func(glance *glancev1.Glance) ([]engine.Step, error) { return service.StepsOf(Plan(glance, settings)) },
			Teardown: func(glance *glancev1.Glance) []engine.Step {
				return steps.DeleteData(glance.Spec.DeletionPolicy, steps.ClaimKind)
			},
			Prunes: service.Kinds(),
		}
	})
}

// Plan says what a Glance resource consists of.
func Plan(glance *glancev1.Glance, settings operator.Settings) (*service.Plan, error) {
	spec := glance.Spec
	store := spec.Storage.File
	claim := workload.Claim(glance.Namespace, glance.Name+"-images", store.Volume, cmp.Or(store.AccessMode, corev1.ReadWriteOnce))

	// An upload holds a thread for as long as it lasts.
	api := service.WSGI{Module: "glance.common.wsgi_app:init_app()", Port: catalog.Glance.Port, HealthPath: "/healthcheck", Threads: 8}.
		Component(service.API, service.APIReady, spec.Server)
	api.Mounts = []workload.Mount{workload.ClaimMount("images", dataDir, claim.Name)}
	api.SameNode = store.AccessMode != corev1.ReadWriteMany
	tooMany := api.SameNode && spec.MaxReplicas() > 1
	if tooMany {
		api.Workload = commonv1.Workload{Pods: spec.Pods}
	}

	return service.Descriptor{
		Service: catalog.Glance, Settings: settings, Resource: glance, Spec: spec.ServiceSpec, Status: &glance.Status,
		Database: spec.Database, Keystone: &spec.Keystone,

		Prepare: []engine.Step{{Name: "volume", Condition: storageReady, Run: func(ctx context.Context, p *engine.Pass) error {
			if spec.Storage.Backend == glancev1.BackendRBD {
				return engine.Blocked(engine.ReasonNotSupported, "spec.storage.backend: this version has no rbd back end; use file")
			}
			return applyVolume(ctx, p, claim)
		}}},
		Finish: []engine.Step{{Name: "sharing", Condition: storageReady, Run: func(context.Context, *engine.Pass) error {
			if tooMany {
				return engine.Blocked("VolumeNotShared", "%d replicas need a volume that they can share, so only one runs: "+
					"ask for one replica, or set spec.storage.file.accessMode to ReadWriteMany and move the images to such a claim named %s", spec.MaxReplicas(), glance.Name+"-images")
			}
			return nil
		}}},

		ConfigFile: configFile, Configure: configure,
		Env: []corev1.EnvVar{{Name: "OS_GLANCE_CONFIG_DIR", Value: workload.FilesDir}},

		Jobs:       []service.Job{service.Migration("glance-manage", "--config-file", service.Path(configFile), "db", "sync")},
		Components: []service.Component{api},
	}.Plan()
}

// applyVolume does not replace a lost volume in silence: every image would stay active, without its data.
func applyVolume(ctx context.Context, p *engine.Pass, claim *corev1.PersistentVolumeClaim) error {
	status, live := p.Owner.CommonStatus(), claim.DeepCopy()
	switch err := p.Read(ctx, live); {
	case apierrors.IsNotFound(err) && status.Completed[claim.Name] != "":
		return engine.Blocked(steps.ReasonDataLost, "PersistentVolumeClaim %s, with the images, is gone: restore it, or create it empty to start anew", claim.Name)
	case client.IgnoreNotFound(err) != nil:
		return err
	case steps.IsBlank(live):
		delete(status.Completed, claim.Name)
	default:
		status.Complete(claim.Name, "bound")
		claim.UID = live.UID // If it goes this instant, the apply fails and creates no empty one.
	}
	return steps.ApplyClaim(ctx, p, claim)
}

func configure(conf osloconf.File, _ service.Inputs) {
	conf.Set(osloconf.Default, osloconf.Options{"enabled_backends": "file:file"})
	conf.Set("paste_deploy", osloconf.Options{"flavor": "keystone", "config_file": "/etc/glance/glance-api-paste.ini"})
	conf.Set("glance_store", osloconf.Options{"default_backend": "file"})
	// Staging is on the volume too, since another pod may get the import call.
	for section, directory := range map[string]string{"file": "images", "os_glance_staging_store": "staging", "os_glance_tasks_store": "tasks"} {
		conf.Set(section, osloconf.Options{"filesystem_store_datadir": dataDir + "/" + directory})
	}
}
