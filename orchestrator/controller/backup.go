package controller

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

const (
	backedUp = "BackedUp"
	// Each cause of a backup has a record, with the value that the last backup for it saw.
	requestedBackupRecord, scheduledBackupRecord, upgradeBackupRecord = "backup-request", "backup-schedule", "backup-upgrade"

	// manifestFormat must rise when an older operator could misread a backup.
	manifestFormat = 1
	manifestFile   = "manifest.json"
)

// manifest is the first file of a backup.
type manifest struct {
	Format    int                         `json:"format"`
	Region    string                      `json:"region"`
	Releases  map[string]commonv1.Release `json:"releases"`
	Databases []string                    `json:"databases"`
	// Pools are those of Ceph that its databases refer to.
	Pools []string `json:"pools"`
	// Northbound and Images say whether those parts follow.
	Northbound bool `json:"northbound"`
	Images     bool `json:"images"`
	// Secrets go by the ends of their names.
	Secrets map[string]savedSecret `json:"secrets"`
}

type savedSecret struct {
	Type        corev1.SecretType `json:"type"`
	Annotations map[string]string `json:"annotations,omitempty"`
	Data        map[string][]byte `json:"data"`
}

func (c *cloud) backupSteps() []engine.Step {
	if c.Spec.Backup == nil {
		c.Status.Backup = nil
		return nil
	}
	after := []string{repositoryStep}
	if c.needsMariaDB() {
		after = append(after, mariadbStep)
	}
	if c.service(catalog.OVN.Name).enabled {
		after = append(after, c.afterTLS(leafStep(catalog.OVN.Name))...)
	}
	return []engine.Step{
		{Name: repositoryStep, Condition: backedUp, Optional: true, Run: c.provideBackupVolume},
		{Name: "backup", Condition: backedUp, Optional: true, After: after, Run: c.backUp},
	}
}

// backupCauses returns the records that ask for a backup now. A schedule's first is due at once.
func (c *cloud) backupCauses(p *engine.Pass) (map[string]string, error) {
	status := c.Status.Backup
	causes := map[string]string{requestedBackupRecord: c.Annotations[commonv1.BackupAnnotation], upgradeBackupRecord: c.upgradeID()}
	status.Next = nil
	if c.Spec.Backup.Schedule != "" {
		schedule, err := cron.ParseStandard("CRON_TZ=UTC " + c.Spec.Backup.Schedule)
		if err != nil || schedule.Next(now()).IsZero() {
			return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.backup.schedule: %q is not a cron expression that ever comes due", c.Spec.Backup.Schedule)
		}
		next := c.CreationTimestamp.Time
		if status.Last != nil {
			// The backup's time is that of another node's clock.
			served, _ := time.Parse(time.RFC3339, c.Status.Completed[scheduledBackupRecord])
			next = schedule.Next(slices.MaxFunc([]time.Time{status.Last.Time.Time, served}, time.Time.Compare))
		}
		if status.Next = new(metav1.NewTime(next)); next.After(time.Now()) {
			p.RecheckAfter(time.Until(next))
		} else {
			causes[scheduledBackupRecord] = next.UTC().Format(time.RFC3339)
		}
	}
	maps.DeleteFunc(causes, func(record, value string) bool { return value == "" || c.Status.Completed[record] == value })
	return causes, nil
}

func (c *cloud) backUp(ctx context.Context, p *engine.Pass) error {
	if c.Status.Backup == nil {
		c.Status.Backup = &c5c3v1.BackupStatus{}
	}
	causes, err := c.backupCauses(p)
	switch last := c.Status.Backup.Last; {
	case err != nil:
		return err
	case len(causes) > 0:
		return c.runBackup(ctx, p, causes)
	case last == nil:
		p.Note("there is none yet: set the annotation " + commonv1.BackupAnnotation + ", or a schedule")
	default:
		p.Note("the newest is " + last.ID + ", of " + last.Time.UTC().Format(time.RFC3339))
	}
	return nil
}

func (c *cloud) runBackup(ctx context.Context, p *engine.Pass, causes map[string]string) error {
	job, err := c.newBackupJob(ctx, p, "backup")
	if err != nil {
		return err
	}
	contents, err := c.describe(ctx, p)
	if err == nil {
		contents.Northbound, err = c.addNorthbound(ctx, p, job)
	}
	if err != nil {
		return err
	}
	var besideGlance *corev1.Affinity
	if contents.Images, besideGlance, err = c.addImages(ctx, p, job); err != nil {
		return err
	}
	job.settings.Lineage = engine.Digest(contents.Secrets[cacheKeySecret].Data) // No rotation changes it.
	job.addJSON(manifestFile, contents)
	job.addDatabase(c.sqlServer)
	err = job.run(ctx, p, engine.Digest(causes), func(spec *batchv1.JobSpec) {
		spec.Template.Spec.Affinity, spec.TTLSecondsAfterFinished = besideGlance, new(int32(backupRetry.Seconds()))
	})
	if err != nil {
		return err
	}
	return c.recordBackup(ctx, p, job.Component, causes)
}

func (c *cloud) recordBackup(ctx context.Context, p *engine.Pass, job workload.Component, causes map[string]string) error {
	text, err := steps.JobResult(ctx, p, job)
	if err != nil {
		return err
	}
	var result struct {
		Kept    []c5c3v1.BackupEntry
		Warning string
	}
	if json.Unmarshal([]byte(text), &result) != nil || len(result.Kept) == 0 {
		delete(c.Status.Completed, job.Name)
		return engine.Waiting("JobRunning", "the backup's pod has left no report, so it is made again when its Job is gone")
	}
	if result.Warning != "" {
		p.Event(corev1.EventTypeWarning, "RetentionFailed", p.Redact(result.Warning))
	}
	c.Status.Backup.Last, c.Status.Backup.Kept = &result.Kept[0], result.Kept
	maps.Copy(c.Status.Completed, causes)
	p.Event(corev1.EventTypeNormal, backedUp, "as "+result.Kept[0].ID)
	p.RecheckAfter(0)
	return engine.Waiting("JobRunning", "the backup is done, and is being recorded")
}

// describe waits until a new cloud has all that it will have, since a backup of less could not be told from a whole one.
func (c *cloud) describe(ctx context.Context, p *engine.Pass) (manifest, error) {
	contents := manifest{Format: manifestFormat, Region: c.Spec.Global.Region, Pools: c.cephPools(), Releases: map[string]commonv1.Release{}, Secrets: map[string]savedSecret{}}
	for _, s := range c.enabled() {
		if !s.sharesDatabase() {
			continue
		}
		live, err := c.observe(ctx, p, s)
		account, invalid := c.sqlAccount(s)
		if err = cmp.Or(err, invalid); err == nil {
			err = c.checkForLoss(ctx, p, s, account)
		}
		if err != nil {
			return contents, err
		}
		if contents.Releases[s.Name] = live.status.Release; live.status.Upgrade.Committed() {
			contents.Releases[s.Name] = live.status.Upgrade.To
		} else if live.status.Release == "" {
			return contents, engine.Waiting("Pending", "the backup waits until %s has been ready once", s.Name)
		}
		contents.Databases = append(contents.Databases, account.Databases...)
	}
	var records []string
	for _, s := range c.enabled() {
		for _, name := range s.Records {
			records = append(records, s.Name+"-"+name)
		}
	}
	for _, suffix := range slices.Concat(c.keptSecrets(), records) {
		secret := steps.NamedSecret(p, c.child(suffix))
		if err := p.Read(ctx, secret); apierrors.IsNotFound(err) {
			if slices.Contains(records, suffix) {
				continue
			}
			return contents, engine.Waiting("Pending", "the backup waits for Secret %s", secret.Name)
		} else if err != nil {
			return contents, err
		}
		maps.DeleteFunc(secret.Annotations, func(key, _ string) bool {
			return !strings.HasPrefix(key, "c5c3.io/") && !strings.HasPrefix(key, "cert-manager.io/")
		})
		contents.Secrets[suffix] = savedSecret{secret.Type, secret.Annotations, secret.Data}
	}
	return contents, nil
}

func (c *cloud) addNorthbound(ctx context.Context, p *engine.Pass, job *backupJob) (bool, error) {
	ovn := c.service(catalog.OVN.Name)
	if !ovn.enabled {
		return false, nil
	}
	live, err := c.observe(ctx, p, ovn)
	if err != nil || live.resource == nil {
		return false, engine.MostUrgent(err, engine.Waiting("Pending", "the backup waits for OVN"))
	}
	if northbound := steps.Condition(live.resource, "NorthboundReady"); northbound.Reason == steps.ReasonDataLost {
		return false, engine.Blocked(northbound.Reason, "a backup would replace older ones with an empty one: %s", northbound.Message)
	}
	job.settings.Northbound = fields(live.resource.Object).text("status", "endpoints", "northbound")
	if c.usesTLS() {
		for name, text := range c.certificates[ovn.Name].Data() {
			job.files["ovn-"+name] = text
		}
	}
	return true, nil
}

// addImages also says where the pod has to run, for a volume that only one node can have.
func (c *cloud) addImages(ctx context.Context, p *engine.Pass, job *backupJob) (found bool, affinity *corev1.Affinity, err error) {
	glance := c.service(catalog.Glance.Name)
	if !glance.enabled {
		return false, nil, nil
	}
	claim := c.imagesClaim()
	if err := p.Client().Get(ctx, client.ObjectKeyFromObject(claim), claim); err != nil || steps.IsBlank(claim) {
		if client.IgnoreNotFound(err) == nil && cmp.Or(c.specOf(glance).text("storage", "backend"), "file") == "file" {
			err = engine.Waiting("Pending", "the backup waits until PersistentVolumeClaim %s has a volume", c.imagesClaim().Name)
		}
		return false, nil, client.IgnoreNotFound(err)
	}
	mount := workload.ClaimMount("images", imagesDir, claim.Name)
	mount.ReadOnly = true
	if job.Mounts = append(job.Mounts, mount); claim.Spec.AccessModes[0] != corev1.ReadWriteMany {
		affinity = workload.Beside(workload.Component{App: glance.Name, Instance: c.child(glance.Name), Name: "api"}.Selector())
	}
	return true, affinity, nil
}
