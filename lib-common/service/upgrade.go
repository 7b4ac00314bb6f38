package service

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups="",resources=persistentvolumeclaims,verbs=get;list;watch;create;patch;delete

const upgradeStep, expandStep = "upgrade", "expand"

var (
	//go:embed dump.sh
	dumpScript string
	//go:embed upgrade_check.py
	checkScript string
)

// Upgrade holds the commands with which a service changes its release. Each runs in the new image, and may be empty.
type Upgrade struct {
	// Check is the service's `status upgrade check`.
	Check []string
	// Expand, and then Migrate, prepare a schema that both releases can use. The usual migration then contracts it,
	// once the last old pod is gone. Without Expand, the usual migration only ever adds, and runs before the pods roll.
	Expand, Migrate []string
	// Online migrates the data while the new release serves.
	Online []string
	// Restart is set if the processes speak as the oldest of them did when they started, and so roll a second time.
	Restart bool
	// OptionalDatabases are dumped beside the others.
	OptionalDatabases []commonv1.DatabaseName
}

// UpgradeCheck is the command that most services have for Check.
func UpgradeCheck(program, configFile string) []string {
	return []string{program, "--config-file", Path(configFile), "upgrade", "check"}
}

// Upgrading reports whether this pass is part of a change of release.
func (plan *Plan) Upgrading() bool {
	return plan.Status.Release != "" && plan.Status.Release != plan.Release
}

// Mixed reports whether pods of the release before may still run.
func (plan *Plan) Mixed() bool {
	progress := plan.Status.Upgrade
	return plan.Upgrading() && (!progress.Committed() || progress.Phase == commonv1.Rolling)
}

func (plan *Plan) phases() []commonv1.UpgradePhase {
	var phases []commonv1.UpgradePhase
	add := func(needed bool, phase commonv1.UpgradePhase) {
		if needed {
			phases = append(phases, phase)
		}
	}
	own, dump := plan.Upgrade, plan.Spec.Upgrade.Dump
	add(plan.hasDatabase() && (dump.Enabled == nil || *dump.Enabled), commonv1.BackingUp)
	add(own.Check != nil, commonv1.Checking)
	add(own.Expand != nil, commonv1.Expanding)
	add(len(plan.Jobs) > 0 && (own.Expand == nil || own.Migrate != nil), commonv1.Migrating)
	add(true, commonv1.Rolling)
	add(own.Restart, commonv1.Restarting)
	add(own.Expand != nil, commonv1.Contracting)
	add(own.Online != nil, commonv1.MigratingData)
	return phases
}

// advance moves the status to the first phase after one that is done, and never back.
func (plan *Plan) advance(done commonv1.UpgradePhase) {
	phases, progress := plan.phases(), plan.Status.Upgrade
	if i := slices.IndexFunc(phases, func(phase commonv1.UpgradePhase) bool { return phase.After(done) }); i >= 0 && phases[i].After(progress.Phase) {
		progress.Phase, progress.Progress = phases[i], fmt.Sprintf("%d/%d", i, len(phases))
	}
}

// beginUpgrade records a new target, or none, once the Jobs for the one before have ended. All that the release changes waits for it.
func (plan *Plan) beginUpgrade(ctx context.Context, p *engine.Pass) error {
	status := plan.Status
	if status.Upgrade != nil && status.Upgrade.To != plan.Release {
		if err := plan.checkSchemaUnchanged(ctx, p); err != nil {
			return err
		}
		p.Event(corev1.EventTypeNormal, "UpgradeAbandoned", "the upgrade to "+string(status.Upgrade.To)+" is given up")
		status.Upgrade = nil
	}
	if !plan.Upgrading() {
		return nil
	}
	if status.Upgrade == nil {
		status.Upgrade = &commonv1.UpgradeStatus{From: status.Release, To: plan.Release, StartedAt: metav1.NewTime(time.Now().Truncate(time.Second))}
		plan.advance("")
		// The Jobs are named after that time, so it is stored first.
		p.RecheckAfter(0)
		return engine.Waiting("Upgrading", "the upgrade from %s to %s begins", status.Release, plan.Release)
	}
	if plan.Spec.Upgrade.Paused {
		return engine.Waiting("UpgradePaused", "the upgrade to %s goes on when spec.upgrade.paused is removed", plan.Release)
	}
	return nil
}

// checkSchemaUnchanged is for a Job that was running when the release was set back, or the upgrade paused.
func (plan *Plan) checkSchemaUnchanged(ctx context.Context, p *engine.Pass) error {
	if err := steps.AwaitJobs(ctx, p, plan.Service.Name); err != nil {
		return err
	}
	name, progress := MigrationStep, plan.Status.Upgrade
	if plan.Upgrade.Expand != nil {
		name = expandStep
	}
	var jobs batchv1.JobList
	err := p.Client().List(ctx, &jobs, client.InNamespace(p.Owner.GetNamespace()), client.MatchingLabels(plan.Component(name).Selector()))
	if progress.Phase.After(commonv1.Checking) && slices.ContainsFunc(jobs.Items, func(job batchv1.Job) bool {
		return job.Status.Succeeded > 0 && !job.CreationTimestamp.Before(&progress.StartedAt)
	}) {
		plan.advance(commonv1.Migrating)
		return engine.Blocked(engine.ReasonInvalidSpec, "spec.release: %v", catalog.CheckUpgrade(progress.From, plan.Release, progress))
	}
	return err
}

// phase is a step that moves the status on. It is done at once if the service has no such phase.
func (plan *Plan) phase(phase commonv1.UpgradePhase, name string, run func(context.Context, *engine.Pass) error) engine.Step {
	return engine.Step{Name: name, Condition: commonv1.ConditionUpgraded, Run: func(ctx context.Context, p *engine.Pass) error {
		// Once pods have the new release, only a migration may hold up a correction to them.
		isMoot := plan.Status.Upgrade.Committed() && !phase.After(commonv1.Checking)
		if slices.Contains(plan.phases(), phase) && !isMoot {
			if err := run(ctx, p); err != nil {
				return fmt.Errorf("upgrade to %s, %s: %w", plan.Release, phase, err)
			}
		}
		plan.advance(phase)
		return nil
	}}
}

// command runs once in each upgrade, and again for another image.
func (plan *Plan) command(name string, command []string) func(context.Context, *engine.Pass) error {
	return plan.runJob(Job{Name: name, Command: command, Input: func() any { return plan.Status.Upgrade.StartedAt }})
}

// preparingSteps stand for the usual migration. The last has its name.
func (plan *Plan) preparingSteps() []engine.Step {
	migrate := plan.migrate
	if plan.Upgrade.Expand != nil {
		migrate = plan.command("move", plan.Upgrade.Migrate)
	}
	return []engine.Step{
		plan.phase(commonv1.BackingUp, "dump", plan.dump),
		plan.phase(commonv1.Checking, "check", plan.check),
		plan.phase(commonv1.Expanding, expandStep, plan.command(expandStep, plan.Upgrade.Expand)),
		plan.phase(commonv1.Migrating, MigrationStep, migrate),
	}
}

// closingSteps come after every step that rolls pods, in any pool or cell.
func (plan *Plan) closingSteps(before []engine.Step) []engine.Step {
	rolls := slices.DeleteFunc(slices.Clone(before), func(step engine.Step) bool {
		return step.Optional && step.Condition != commonv1.ConditionPoolsReady && step.Condition != commonv1.ConditionCellsReady
	})
	rolled := engine.Step{Name: "rolled", Condition: commonv1.ConditionUpgraded, Run: func(_ context.Context, p *engine.Pass) error {
		if plan.Mixed() && plan.Upgrade.Restart {
			plan.advance(commonv1.Rolling)
			p.RecheckAfter(0)
			return engine.Waiting("RollingOut", "every pod has release %s, and restarts to stop speaking as the one before", plan.Release)
		}
		plan.advance(commonv1.Restarting)
		return nil
	}}
	return engine.InTurn(engine.Names(rolls...), rolled,
		plan.phase(commonv1.Contracting, "contract", plan.migrate),
		plan.phase(commonv1.MigratingData, "online", plan.command("online", plan.Upgrade.Online)))
}

func (plan *Plan) recordRelease(_ context.Context, p *engine.Pass) error {
	if plan.Upgrading() {
		p.Event(corev1.EventTypeNormal, commonv1.ConditionUpgraded, fmt.Sprintf("from %s to %s", plan.Status.Release, plan.Release))
		p.RecheckAfter(0) // To prune the upgrade's Jobs.
	}
	plan.Status.Release, plan.Status.Upgrade = plan.Release, nil
	return nil
}

// dump runs once, so that a later try does not replace it with one of a half-migrated schema.
func (plan *Plan) dump(ctx context.Context, p *engine.Pass) error {
	const dir = "/dumps"
	spec, progress := plan.Spec.Upgrade.Dump, plan.Status.Upgrade
	claim := workload.Claim(plan.Resource.GetNamespace(), plan.Resource.GetName()+"-dumps", spec.Volume, corev1.ReadWriteOnce)
	if err := steps.ApplyClaim(ctx, p, claim); err != nil {
		return err
	}
	file := fmt.Sprintf("%s/%s-%s.sql.gz", dir, progress.From, progress.StartedAt.UTC().Format("20060102T150405Z"))
	command := []string{"bash", Path("dump.sh"), file}
	for _, database := range slices.Concat(plan.databases(), plan.Upgrade.OptionalDatabases) {
		command = append(command, string(database))
	}
	job := plan.Helper("dump", plan.Components[0].Pods)
	job.Image = spec.Image.WithDefaults(plan.Settings.Repository(catalog.BackupApp), catalog.BackupTag)
	job.Containers, job.Mounts = []corev1.Container{{Command: command}}, []workload.Mount{workload.ClaimMount("dumps", dir, claim.Name)}
	files := steps.SQLClientFiles(plan.Inputs.Database)
	files["dump.sh"] = dumpScript
	if err := steps.MountFiles(ctx, p, &job, workload.FilesDir, files); err != nil {
		return err
	}
	return steps.RunJob(ctx, p, job, engine.Digest(file))
}

func (plan *Plan) check(ctx context.Context, p *engine.Pass) error {
	return plan.command("check", append([]string{"python3", "-c", checkScript}, plan.Upgrade.Check...))(ctx, p)
}
