package controller

import (
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	cinderv1 "github.com/c5c3/c5c3/operators/cinder/api/v1alpha1"
)

const (
	// cephDir is the one place where os-brick looks for a volume's keyring.
	cephDir = "/etc/ceph"
	// ownFile holds a component's own options, so that a change to one back end restarts no other.
	ownFile = "own.ini"
	// backupAlias cannot be a back end's name.
	backupAlias = "_backup"
)

// volumeService is one pod: at its start it gives up whatever its back end was doing, so two must never overlap.
// It stops only once the new scheduler is there, which could otherwise not learn of the back end.
func (s *storage) volumeService(backend cinderv1.Backend) service.Component {
	name := string(backend.Name)
	component := service.Component{Name: "volume-" + name, Condition: backendsReady, Exclusive: true, After: []string{scheduler}}
	component.Pods = backend.Pods
	if backend.LVM != nil {
		component.Run = func(ctx context.Context, p *engine.Pass) error { return s.runLVM(ctx, p, component.Name, backend) }
		return component
	}

	pool := &ceph.Pool{RBD: *backend.RBD, Field: fmt.Sprintf("spec.backends[%s].rbd", name)}
	s.pools[backend.Name] = pool
	component.Container, component.Prepare = s.daemon("volume", cephDir+"/"+ownFile), s.check("ceph-"+name, pool, backend.Pods)
	component.Complete = func(ctx context.Context, p *engine.Pass, pod *workload.Component) error {
		if err := s.guardVolumes(ctx, p, backend.Name, pool.Place()); err != nil {
			return err
		}
		return mountCeph(ctx, p, pod, pool.Login.Files(cephDir, name), backendConfig(backend.Name, osloconf.Options{
			"volume_driver": "cinder.volume.drivers.rbd.RBDDriver", "report_discard_supported": true,
			"rbd_cluster_name": name, "rbd_ceph_conf": ceph.ConfigPath(cephDir, name),
			"rbd_pool": pool.Pool, "rbd_user": pool.Login.User, "rbd_secret_uuid": ceph.SecretUUID(backend.Name),
		}))
	}
	return component
}

// guardVolumes keeps a back end where its volumes are. Anywhere else they would seem to be there, and be gone.
func (s *storage) guardVolumes(ctx context.Context, p *engine.Pass, backend commonv1.BackendName, place string) error {
	return s.RecordMove(ctx, p, "backend-"+string(backend), service.Move{
		Field: fmt.Sprintf("spec.backends[%s]", backend), Things: "volumes", To: place,
		Query: "SELECT id FROM volumes WHERE deleted = 0 AND host LIKE ? ORDER BY id LIMIT 1", Args: []any{"%@" + string(backend) + "#%"},
	})
}

func backendConfig(name commonv1.BackendName, options osloconf.Options) osloconf.File {
	options["volume_backend_name"] = name
	return osloconf.File{osloconf.Default: {"enabled_backends": name}, string(name): options}
}

func (s *storage) check(name string, pool *ceph.Pool, beside commonv1.Pods) []engine.Step {
	return []engine.Step{{Name: name, Condition: ceph.Connected, Run: func(ctx context.Context, p *engine.Pass) error {
		return pool.Check(ctx, p, s.Helper(name, beside))
	}}}
}

func mountCeph(ctx context.Context, p *engine.Pass, pod *workload.Component, files map[string]string, own osloconf.File) (err error) {
	if files[ownFile], err = own.Render(); err != nil {
		return err
	}
	return steps.MountFiles(ctx, p, pod, cephDir, files)
}

// backupService reads volumes straight from their pools, so it has each back end's key.
func (s *storage) backupService() service.Component {
	backup := s.spec.Backup
	pool := &ceph.Pool{RBD: backup.RBD, Field: "spec.backup.rbd"}
	component := service.Component{
		Name: "backup", Condition: "BackupReady", Exclusive: true, After: []string{scheduler},
		Container: s.daemon("backup", cephDir+"/"+ownFile), Prepare: s.check("backup-ceph", pool, backup.Pods),
	}
	component.Pods = backup.Pods
	component.Complete = func(ctx context.Context, p *engine.Pass, pod *workload.Component) error {
		files := pool.Login.Files(cephDir, backupAlias)
		for _, name := range slices.Sorted(maps.Keys(s.pools)) {
			if source := s.pools[name]; source.Passed {
				maps.Copy(files, source.Login.Files(cephDir, string(name)))
			} else if source.Login.Key != "" {
				return engine.Waiting("CephUnchecked", "the backup service stays as it is until the login of the back end %s works", name)
			}
		}
		err := s.RecordMove(ctx, p, "backups", service.Move{
			Field: pool.Field, Things: "backups", To: pool.Place(), Query: "SELECT id FROM backups WHERE deleted = 0 ORDER BY id LIMIT 1",
		})
		if err != nil {
			return err
		}
		return mountCeph(ctx, p, pod, files, osloconf.File{osloconf.Default: {
			"backup_driver": "cinder.backup.drivers.ceph.CephBackupDriver", "backup_ceph_conf": ceph.ConfigPath(cephDir, backupAlias),
			"backup_ceph_pool": pool.Pool, "backup_ceph_user": pool.Login.User,
		}})
	}
	return component
}

// runLVM is the one agent with a database login, since a volume service has no conductor.
func (s *storage) runLVM(ctx context.Context, p *engine.Pass, name string, backend cinderv1.Backend) error {
	if err := s.guardVolumes(ctx, p, backend.Name, "in "+backend.LVM.VolumeGroup+" on "+backend.LVM.Node); err != nil {
		return err
	}
	files, err := s.Render()
	if err != nil {
		return err
	}
	files[ownFile], err = backendConfig(backend.Name, osloconf.Options{
		"volume_driver": "cinder.volume.drivers.lvm.LVMVolumeDriver", "volume_group": backend.LVM.VolumeGroup,
		"lvm_type": "default", "target_helper": "tgtadm",
	}).Render()
	if err != nil {
		return err
	}

	pod := s.Component(name)
	pod.Pods = backend.Pods
	pod.Env = []corev1.EnvVar{workload.FieldEnv("OS_DEFAULT__MY_IP", "status.hostIP")}
	pod.Mounts = []workload.Mount{
		workload.HostMount("devices", "/dev"), workload.HostMount("lvm-locks", "/run/lock/lvm"), workload.Scratch("tgtd", "/run/tgtd"),
	}
	pod.Containers = []corev1.Container{
		s.daemon("volume", service.Path(ownFile)),
		workload.Checked("tgtd", workload.CommandCheck("tgtadm", "--mode", "system", "--op", "show"), "tgtd", "--foreground"),
	}
	return agents.Agent{Component: pod, Files: files, Node: backend.LVM.Node}.Run(ctx, p, agents.Local(p, s.Settings))
}
