package controller

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"maps"
	"path"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// +kubebuilder:rbac:groups="",resources=persistentvolumeclaims,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups="",resources=persistentvolumes,verbs=get;list;patch

const (
	repositoryStep = "backup-volume"
	// backupsLabel marks the PersistentVolumes that hold backups.
	backupsLabel = "c5c3.io/backups"
	// backupRetry is how long a Job that has failed stays, before it is made again.
	backupRetry = 10 * time.Minute

	repositoryDir, imagesDir, northboundDir = "/backups", "/glance", "/northbound"
)

//go:embed backup.py
var backupScript string

// backupJob is a pod that works on the place in spec.backup, which is a repository of restic.
type backupJob struct {
	workload.Component
	files map[string]string
	// settings is what backup.py reads.
	settings struct {
		Cloud string `json:"cloud"`
		// Lineage tells a cloud, restored or not, from a new one of the same name, whose backups must not push its own out.
		Lineage     string            `json:"lineage,omitempty"`
		Environment map[string]string `json:"environment"`
		Keep        c5c3v1.Retention  `json:"keep"`
		Northbound  string            `json:"northbound,omitempty"`
		Backup      string            `json:"backup,omitempty"`
		// Report is the Secret that gets the manifest.
		Report string `json:"report,omitempty"`
	}
}

// newBackupJob prepares a task of backup.py: backup, check or restore.
func (c *cloud) newBackupJob(ctx context.Context, p *engine.Pass, task string) (*backupJob, error) {
	spec := c.Spec.Backup
	key, err := c.backupKey(ctx, p, task == "backup")
	if err != nil {
		return nil, err
	}
	job := &backupJob{files: map[string]string{"backup.py": backupScript}, Component: workload.Component{
		App: catalog.BackupApp, Instance: c.Name, Name: task, Namespace: c.Namespace, Pods: spec.Pods,
		Image:      spec.Image.WithDefaults(c.settings.Repository(catalog.BackupApp), catalog.BackupTag),
		Containers: []corev1.Container{{Command: []string{"python3", workload.FilesDir + "/backup.py", task}}},
	}}
	environment := map[string]string{"RESTIC_PASSWORD": key, "RESTIC_REPOSITORY": repositoryDir + "/restic"}
	job.settings.Cloud, job.settings.Keep, job.settings.Environment = path.Join(c.Namespace, c.Name), spec.Keep, environment
	if spec.S3 == nil {
		job.Mounts = []workload.Mount{workload.ClaimMount("backups", repositoryDir, c.backupClaim().Name)}
		return job, nil
	}

	login, err := steps.ReadCredential(ctx, p, "spec.backup.s3.secretRef", spec.S3.SecretRef.Name, "accessKeyId", "secretAccessKey")
	maps.Copy(environment, map[string]string{
		"RESTIC_REPOSITORY": "s3:" + strings.TrimSuffix(string(spec.S3.Endpoint), "/") + "/" + path.Join(spec.S3.Bucket, cmp.Or(spec.S3.Prefix, job.settings.Cloud)),
		"AWS_ACCESS_KEY_ID": login["accessKeyId"], "AWS_SECRET_ACCESS_KEY": login["secretAccessKey"], "AWS_DEFAULT_REGION": spec.S3.Region,
	})
	if ca := login[steps.CAKey]; ca != "" {
		job.files["s3-ca.crt"], environment["RESTIC_CACERT"] = ca, workload.FilesDir+"/s3-ca.crt"
	}
	return job, err
}

func (j *backupJob) addJSON(name string, value any) {
	text, _ := json.Marshal(value) // Our own plain types.
	j.files[name] = string(text)
}

func (j *backupJob) addDatabase(server probe.SQLServer) {
	maps.Copy(j.files, steps.SQLClientFiles(server))
}

func (j *backupJob) run(ctx context.Context, p *engine.Pass, input string, adjust ...func(*batchv1.JobSpec)) error {
	j.addJSON("settings.json", j.settings)
	if err := steps.MountFiles(ctx, p, &j.Component, workload.FilesDir, j.files); err != nil {
		return err
	}
	// Each try reads everything again.
	return steps.RunJob(ctx, p, j.Component, input, append(adjust, func(spec *batchv1.JobSpec) { spec.BackoffLimit = new(int32(1)) })...)
}

// backupKey keeps a key that it generates outside the cloud's namespace, and ties it to nothing.
func (c *cloud) backupKey(ctx context.Context, p *engine.Pass, generate bool) (string, error) {
	const field = "spec.backup.keySecretRef"
	if ref := c.Spec.Backup.KeySecretRef; ref != nil {
		return steps.ReadSecretKey(ctx, p, field, *ref)
	}
	home := c.settings.HomeNamespace
	if home == "" || home == c.Namespace {
		return "", engine.Blocked(engine.ReasonInvalidSpec, "%s is needed, since the operator has no other namespace in which to keep a key", field)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: home, Name: c.Namespace + "." + c.Name + ".backup-key"}}
	name := "Secret " + home + "/" + secret.Name
	err := p.Client().Get(ctx, client.ObjectKeyFromObject(secret), secret)
	if apierrors.IsNotFound(err) && generate && c.Status.Backup.Last == nil && c.Spec.Restore == nil {
		secret.Data, secret.Immutable = map[string][]byte{passwordKey: []byte(steps.Password())}, new(true)
		if err = p.Client().Create(ctx, secret); err == nil {
			p.Event(corev1.EventTypeWarning, "BackupKeyGenerated", "no backup opens without "+name+": keep a copy outside this cluster")
		}
	}
	switch {
	case apierrors.IsNotFound(err):
		p.RecheckAfter(refusalRecheck)
		return "", engine.Blocked(steps.ReasonSecretMissing, "%s, with the backups' key, does not exist: put it back, or give the key in %s", name, field)
	case apierrors.IsForbidden(err):
		p.RecheckAfter(refusalRecheck)
		return "", engine.Blocked("Forbidden", "the operator may not keep the backups' key in %s: give one in %s", name, field)
	case err != nil:
		return "", err
	}
	return steps.SecretKey(p, "spec.backup", secret, passwordKey)
}

func (c *cloud) backupClaim() *corev1.PersistentVolumeClaim {
	volume := c.Spec.Backup.Volume
	return workload.Claim(c.Namespace, cmp.Or(string(volume.ClaimName), c.child("backups")), volume.Volume, corev1.ReadWriteOnce)
}

// provideBackupVolume has the volume outlive its claim, and gives it back to a later claim of that namespace and name.
func (c *cloud) provideBackupVolume(ctx context.Context, p *engine.Pass) error {
	if c.Spec.Backup.Volume == nil {
		return nil
	}
	claim, live, isOurs := c.backupClaim(), c.backupClaim(), c.Spec.Backup.Volume.ClaimName == ""
	err := p.Read(ctx, live)
	switch {
	case apierrors.IsNotFound(err) && !isOurs:
		return engine.Blocked("ClaimMissing", "PersistentVolumeClaim %s, named by spec.backup.volume.claimName, does not exist: create it", claim.Name)
	case apierrors.IsNotFound(err):
		err = c.reclaimBackupVolume(ctx, p, claim)
	case err == nil && live.Spec.VolumeName != "":
		claim.Spec.VolumeName, claim.Spec.StorageClassName = live.Spec.VolumeName, cmp.Or(claim.Spec.StorageClassName, live.Spec.StorageClassName)
		err = c.once(repositoryStep, live.UID, func() error { return retain(ctx, p, live, isOurs) })
	}
	if err != nil || !isOurs {
		return err
	}
	return steps.ApplyClaim(ctx, p, claim)
}

func retain(ctx context.Context, p *engine.Pass, claim *corev1.PersistentVolumeClaim, isOurs bool) error {
	volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: claim.Spec.VolumeName}}
	err := p.Client().Get(ctx, client.ObjectKeyFromObject(volume), volume)
	switch {
	case apierrors.IsForbidden(err) && !isOurs:
		return nil // An operator that is limited to some namespaces leaves it to the claim's owner.
	case err != nil:
		return explainVolumeError(err)
	case claim.Status.Phase != corev1.ClaimBound:
		// Until then the claim could name anyone's volume.
		return engine.Waiting("Pending", "PersistentVolumeClaim %s is not bound yet", claim.Name)
	}
	patch := client.MergeFrom(volume.DeepCopy())
	volume.Spec.PersistentVolumeReclaimPolicy = corev1.PersistentVolumeReclaimRetain
	metav1.SetMetaDataLabel(&volume.ObjectMeta, backupsLabel, "")
	return p.Client().Patch(ctx, volume, patch)
}

func (c *cloud) reclaimBackupVolume(ctx context.Context, p *engine.Pass, claim *corev1.PersistentVolumeClaim) error {
	var volumes corev1.PersistentVolumeList
	if err := p.Client().List(ctx, &volumes, client.HasLabels{backupsLabel}); err != nil {
		return explainVolumeError(err)
	}
	for _, volume := range volumes.Items {
		if ref := volume.Spec.ClaimRef; ref != nil && ref.Namespace == claim.Namespace && ref.Name == claim.Name {
			claim.Spec.VolumeName, claim.Spec.StorageClassName = volume.Name, &volume.Spec.StorageClassName
			patch := client.MergeFromWithOptions(volume.DeepCopy(), client.MergeFromWithOptimisticLock{})
			ref.UID, ref.ResourceVersion = "", ""
			return p.Client().Patch(ctx, &volume, patch)
		}
	}
	if c.restoring {
		p.RecheckAfter(refusalRecheck)
		return engine.Blocked("ClaimMissing", "no PersistentVolume has the backups of %s/%s: make a claim for the one that has them, and name it in spec.backup.volume.claimName",
			claim.Namespace, claim.Name)
	}
	return nil
}

func explainVolumeError(err error) error {
	if apierrors.IsForbidden(err) {
		return engine.Blocked("Forbidden", "the operator may not keep a PersistentVolume from being deleted: name a claim whose volume has the reclaim policy Retain in spec.backup.volume.claimName")
	}
	return err
}
