package controller

import (
	"cmp"
	"context"
	_ "embed"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	glancev1 "github.com/c5c3/c5c3/operators/glance/api/v1alpha1"
)

// +kubebuilder:rbac:groups="",resources=persistentvolumeclaims,verbs=get;list;watch;create;patch;delete

const (
	fileBackend = "file"
	dataDir     = "/var/lib/glance"
)

func (s *stores) backend() string { return cmp.Or(s.spec.Storage.Backend, fileBackend) }

func (s *stores) claimName() string { return s.Resource.GetName() + "-images" }

// addVolume enables the file store if it takes new images, or still has a volume with older ones.
func (s *stores) addVolume(ctx context.Context, p *engine.Pass) error {
	store := s.spec.Storage.File
	claim := workload.Claim(s.Resource.GetNamespace(), s.claimName(), store.Volume, cmp.Or(store.AccessMode, corev1.ReadWriteOnce))
	live := claim.DeepCopy()
	err := p.Read(ctx, live)
	missing := apierrors.IsNotFound(err)
	switch {
	case client.IgnoreNotFound(err) != nil:
		return err
	case s.backend() != fileBackend && (steps.IsBlank(live) || !live.DeletionTimestamp.IsZero()):
		if store != (glancev1.FileStore{}) {
			p.Ignore("spec.storage.file", "the back end is "+s.backend())
		}
		delete(s.Status.Completed, claim.Name)
		s.stageInThePod()
		return nil
	// A lost volume is not replaced in silence: every image would stay active, without its data.
	case missing && s.Status.Completed[claim.Name] != "":
		return engine.Blocked(steps.ReasonDataLost, "PersistentVolumeClaim %s, with the images, is gone: restore it, or create it empty to start anew", claim.Name)
	case steps.IsBlank(live):
		delete(s.Status.Completed, claim.Name)
	default:
		s.Status.Complete(claim.Name, "bound")
		claim.UID = live.UID // If it goes this instant, the apply fails and creates no empty one.
	}

	s.enabled = append(s.enabled, "file:file")
	s.conf.Set(fileBackend, osloconf.Options{"filesystem_store_datadir": dataDir + "/images"})
	s.stageIn(dataDir) // Another pod may get the call that imports what was staged.
	api := &s.Components[0]
	api.Mounts = []workload.Mount{workload.ClaimMount("images", dataDir, claim.Name)}
	api.SameNode = store.AccessMode != corev1.ReadWriteMany
	if s.tooMany = api.SameNode && s.spec.MaxReplicas() > 1; s.tooMany {
		api.Workload = commonv1.Workload{Pods: s.spec.Pods}
	}
	return steps.ApplyClaim(ctx, p, claim)
}

func (s *stores) stageIn(directory string) {
	s.conf.Set("os_glance_staging_store", osloconf.Options{"filesystem_store_datadir": directory + "/staging"})
	s.conf.Set("os_glance_tasks_store", osloconf.Options{"filesystem_store_datadir": directory + "/tasks"})
}

//go:embed files/stage_host.py
var stageHostScript string

// stageInThePod has Glance pass an import on to the pod that staged its data.
func (s *stores) stageInThePod() {
	const script = "stage_host.py"
	s.stageIn("/tmp")
	s.Files[script] = stageHostScript
	api := &s.Components[0].Container
	api.Command = append(api.Command, "--import", service.Path(script))
	api.Env = []corev1.EnvVar{workload.FieldEnv("POD_IP", "status.podIP"), {
		Name: "SERVICE_URL", Value: s.Settings.ServiceURL(s.ServiceName(service.API), s.Resource.GetNamespace(), s.Service.Port, s.Spec.TLS.On()),
	}}
	if s.Spec.TLS.On() {
		api.Env = append(api.Env, corev1.EnvVar{Name: "PEER_CA", Value: service.CAPath})
	}
}

func (s *stores) reportSharing(context.Context, *engine.Pass) error {
	if !s.tooMany {
		return nil
	}
	remedy := "set spec.storage.file.accessMode to ReadWriteMany and move the images to such a claim named "
	if s.backend() != fileBackend {
		remedy = "copy its images to the store " + s.backend() + " and delete the claim "
	}
	return engine.Blocked("VolumeNotShared", "%d replicas need a volume that they can share, so only one runs: ask for one replica, or %s",
		s.spec.MaxReplicas(), remedy+s.claimName())
}
