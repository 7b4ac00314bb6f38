package controller

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/report"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	restored                         = "Restored"
	restoreKeysStep, restoreDataStep = "restore-keys", "restore-data"
	// restoreRecord ends the name of the Secret that says how far a restore is. It is no status, which a new ControlPlane would lack.
	restoreRecord = "restore"
	// The values of its stageAnnotation, which it lacks until the backup is accepted.
	restoreBegun, restoreDone = "begun", "done"
)

// restoration is a restore during one pass.
type restoration struct {
	*cloud
	record   *corev1.Secret
	contents manifest
}

// withRestore lets nothing be made before the backup is accepted, and no service start before its data is back.
func (c *cloud) withRestore(list []engine.Step) []engine.Step {
	r := &restoration{cloud: c}
	data := engine.Step{Name: restoreDataStep, Condition: restored, After: []string{restoreKeysStep}, Run: r.restoreData}
	for i := range list {
		if list[i].Name == "backup" || slices.ContainsFunc(c.services, func(s service) bool { return s.Name == list[i].Name }) {
			list[i].After = append(slices.Clip(list[i].After), restoreDataStep)
		}
		if c.Spec.Restore != nil {
			list[i].After = append(slices.Clip(list[i].After), restoreKeysStep)
		}
	}
	if c.Spec.Restore == nil {
		return slices.Insert(list, 0, engine.Step{Name: restoreDataStep, Run: c.refuseHalfARestore})
	}
	position := 1 + slices.IndexFunc(list, func(step engine.Step) bool { return step.Name == mariadbStep })
	if position > 0 {
		data.After = []string{mariadbStep}
	}
	return slices.Concat([]engine.Step{{Name: restoreKeysStep, Condition: restored, Run: r.restoreKeys}}, list[:position], []engine.Step{data}, list[position:])
}

func (c *cloud) refuseHalfARestore(ctx context.Context, p *engine.Pass) error {
	secrets, err := engine.ChildrenOf[corev1.Secret](ctx, p, map[string]string{serviceLabel: mariadbStep})
	for _, secret := range secrets {
		if secret.Name == c.child(restoreRecord) && secret.Annotations[stageAnnotation] == restoreBegun {
			return engine.Blocked("BackupRefused", "Secret %s records a restore that is not done, so the databases may be half loaded: create this ControlPlane again with spec.restore", secret.Name)
		}
	}
	return err
}

func (r *restoration) stage() string { return r.record.Annotations[stageAnnotation] }

func (r *restoration) id() string { return string(r.record.Data["id"]) }

func (r *restoration) setStage(ctx context.Context, p *engine.Pass, stage string) error {
	patch := client.MergeFromWithOptions(r.record.DeepCopy(), client.MergeFromWithOptimisticLock{})
	if metav1.SetMetaDataAnnotation(&r.record.ObjectMeta, stageAnnotation, stage); stage == restoreDone {
		delete(r.record.Data, manifestFile)
	}
	return p.Client().Patch(ctx, r.record, patch)
}

func (r *restoration) restoreKeys(ctx context.Context, p *engine.Pass) error {
	r.record = steps.NamedSecret(p, r.child(restoreRecord))
	if err := p.Read(ctx, r.record); client.IgnoreNotFound(err) != nil || r.stage() == restoreDone {
		return err
	}
	r.restoring = true
	if r.stage() == "" {
		if err := r.accept(ctx, p); err != nil {
			return err
		}
	} else if err := cmp.Or(r.parse(), r.provideBackupVolume(ctx, p)); err != nil {
		return err
	}
	for _, suffix := range slices.Sorted(maps.Keys(r.contents.Secrets)) {
		saved := r.contents.Secrets[suffix]
		secret := &corev1.Secret{ObjectMeta: r.childMeta(suffix), Type: saved.Type, Data: saved.Data}
		secret.Annotations = saved.Annotations
		if err := handOver(ctx, p, secret); err != nil {
			return err
		}
	}
	return nil
}

// handOver creates an object that belongs to no one yet, so that the operator whose data it is takes it over.
func handOver(ctx context.Context, p *engine.Pass, object client.Object) error {
	err := p.Client().Get(ctx, client.ObjectKeyFromObject(object), object)
	if apierrors.IsNotFound(err) {
		return p.Client().Create(ctx, object)
	}
	return err
}

// accept has a Job read the whole backup, and compares what it holds with the spec.
func (r *restoration) accept(ctx context.Context, p *engine.Pass) error {
	if err := r.checkEmpty(ctx, p); err != nil {
		return err
	}
	if err := r.provideBackupVolume(ctx, p); err != nil {
		return err
	}
	job, err := r.newBackupJob(ctx, p, "check")
	if err != nil {
		return err
	}
	r.record = &corev1.Secret{ObjectMeta: r.childMeta(restoreRecord)}
	r.record.Labels = map[string]string{serviceLabel: mariadbStep}
	job.ServiceAccount, job.settings.Report, job.files[report.File] = r.record.Name, r.record.Name, report.Script
	if err := cmp.Or(p.Ensure(ctx, r.record, engine.Data), report.Allow(ctx, p, job.ServiceAccount, r.record.Name)); err != nil {
		return err
	}
	job.settings.Backup = r.Spec.Restore.Backup
	if err := job.run(ctx, p, engine.Digest(job.settings, r.Generation, r.record.UID)); err != nil {
		return err
	}
	r.record = steps.NamedSecret(p, r.record.Name)
	if err := p.Read(ctx, r.record); err != nil {
		return err
	}
	if err := r.parse(); err != nil {
		return err
	}
	if err := r.checkFit(ctx, p); err != nil {
		return err
	}
	return r.setStage(ctx, p, restoreBegun)
}

func (r *restoration) parse() error {
	if json.Unmarshal(r.record.Data[manifestFile], &r.contents) != nil {
		return engine.Blocked("BackupRefused", "Secret %s does not hold the backup's manifest: delete it, to have the backup read again", r.record.Name)
	}
	return nil
}

func (r *restoration) checkEmpty(ctx context.Context, p *engine.Pass) error {
	objects := []client.Object{r.imagesClaim(), r.northboundClaim(), &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: "storage-" + r.galeraMember(0)}}}
	for _, suffix := range r.keptSecrets() {
		objects = append(objects, steps.NamedSecret(p, r.child(suffix)))
	}
	for _, object := range objects {
		if err := p.Read(ctx, object); err == nil {
			return engine.Blocked("NotEmpty", "a restore replaces nothing, and the namespace has the claim or Secret %s: restore into an empty namespace, or remove spec.restore", object.GetName())
		} else if !apierrors.IsNotFound(err) {
			return err
		}
	}
	return nil
}

func (r *restoration) checkFit(ctx context.Context, p *engine.Pass) error {
	refuse := func(format string, args ...any) error {
		return engine.Blocked("BackupRefused", "the backup %s "+format, append([]any{r.id()}, args...)...)
	}
	if r.contents.Format != manifestFormat {
		return refuse("has format %d, and this operator reads %d: upgrade it", r.contents.Format, manifestFormat)
	} else if r.contents.Region != r.Spec.Global.Region {
		return refuse("is of the region %s: create this ControlPlane with that spec.global.region", r.contents.Region)
	}
	for _, pool := range r.contents.Pools {
		if !slices.Contains(r.cephPools(), pool) {
			return refuse("has data in Ceph's pool %s: name that in spec.storage", pool)
		}
	}
	for _, s := range r.enabled() {
		release, saved := r.contents.Releases[s.Name]
		if !saved {
			continue
		}
		if asked, err := s.releaseIn(r.specOf(s)); err != nil || asked != release {
			return refuse("has %s at release %s: ask for that one, and upgrade afterwards", s.Name, release)
		} else if !s.sharesDatabase() {
			return refuse("has the database of %s: remove %s.database.secretRef", s.Name, s.field)
		}
		account, err := r.sqlAccount(s)
		if err != nil {
			return err
		}
		for _, name := range account.Databases {
			if !slices.Contains(r.contents.Databases, name) {
				return refuse("has the databases %v, and not %s: name them in %s.database", r.contents.Databases, name, s.field)
			}
		}
	}
	return r.checkServerEmpty(ctx, p)
}

func (r *restoration) checkServerEmpty(ctx context.Context, p *engine.Pass) error {
	if r.Spec.Infrastructure.MariaDB.SecretRef == nil {
		return nil
	}
	if err := r.runMariaDB(ctx, p); err != nil {
		return err
	}
	for _, name := range r.contents.Databases {
		if slices.Contains(r.schemas, name) {
			return engine.Blocked("NotEmpty", "a restore replaces nothing, and the database %s on %s has tables: drop it, or remove spec.restore", name, r.sqlServer.Address())
		}
	}
	return nil
}

func (r *restoration) restoreData(ctx context.Context, p *engine.Pass) error {
	p.Note("from the backup " + r.id())
	if r.stage() == restoreDone {
		return nil
	}
	job, err := r.newBackupJob(ctx, p, "restore")
	if err != nil {
		return err
	}
	mount := func(needed bool, dir string, claim *corev1.PersistentVolumeClaim) {
		if needed && err == nil {
			job.Mounts = append(job.Mounts, workload.ClaimMount(dir[1:], dir, claim.Name))
			err = handOver(ctx, p, claim)
		}
	}
	mount(r.contents.Images, imagesDir, r.imagesClaim())
	mount(r.contents.Northbound, northboundDir, r.northboundClaim())
	if err != nil {
		return err
	}
	job.settings.Backup = r.id()
	job.addDatabase(r.sqlServer)
	if err := job.run(ctx, p, engine.Digest(r.id(), r.record.UID)); err != nil {
		return err
	}
	p.Event(corev1.EventTypeNormal, restored, "the data of the backup "+r.id()+" is back, and the services start")
	return r.setStage(ctx, p, restoreDone)
}

// imagesClaim and northboundClaim are as Glance's and OVN's operators make them.

func (c *cloud) imagesClaim() *corev1.PersistentVolumeClaim {
	overlay := c.service(catalog.Glance.Name).overlay
	mode := corev1.PersistentVolumeAccessMode(overlay.text("storage", "file", "accessMode"))
	return workload.Claim(c.Namespace, c.child("glance-images"), volumeIn(overlay, "storage", "file"), cmp.Or(mode, corev1.ReadWriteOnce))
}

func (c *cloud) northboundClaim() *corev1.PersistentVolumeClaim {
	return workload.Claim(c.Namespace, "data-"+c.child("ovn-nb-0"), volumeIn(c.service(catalog.OVN.Name).overlay, "northbound", "storage"), corev1.ReadWriteOnce)
}

func volumeIn(overlay fields, path ...string) (volume commonv1.Volume) {
	settings, _ := overlay.get(path...).(map[string]any)
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(settings, &volume) // The service's own schema reports a mistake.
	return volume
}
