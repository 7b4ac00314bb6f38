package service

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// Names of the standard steps, for the After of a service's own. Jobs and components are steps of their own name.
const (
	DatabaseStep  = "database"
	ConfigStep    = "config"
	MigrationStep = "migrate"
)

// Conditions of the standard steps.
const (
	DatabaseReady = "DatabaseReady"
	ConfigReady   = "ConfigReady"
	APIReady      = "APIReady"
)

// API is the name of the component that serves the catalog's endpoint.
const API = "api"

// DownTime is the seconds without a heartbeat after which a scheduler gives a hypervisor or back end no more work.
// With OpenStack's minute, requests would fail during a slow restart, when they could wait in the broker.
const DownTime = 180

// Plan is a checked Descriptor, and what its steps learn during one pass.
type Plan struct {
	Descriptor
	// Image and Release have their defaults filled in.
	Image   commonv1.Image
	Release commonv1.Release
	// Inputs is complete once ConfigStep is done.
	Inputs Inputs

	overrides              osloconf.File
	filesSecret, tlsSecret string
	// authorities holds the CAs that the configuration names, by file.
	authorities map[string]string
}

// Plan checks what the CRD cannot.
func (d Descriptor) Plan() (*Plan, error) {
	d.Database.Database = cmp.Or(d.Database.Database, commonv1.DatabaseName(d.Service.Name))
	d.DatabaseSection = cmp.Or(d.DatabaseSection, "database")
	if d.Files == nil {
		d.Files = map[string]string{}
	}
	plan := &Plan{Descriptor: d, authorities: map[string]string{}}

	var err error
	if plan.Release, err = d.Service.Release(d.Spec.Release, d.Spec.Image.Tag); err != nil {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.image.tag: %v", err)
	}
	if err := catalog.CheckUpgrade(d.Status.Release, plan.Release, d.Status.Upgrade); err != nil {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.release: %v", err)
	}
	plan.Image = d.Spec.Image.WithDefaults(d.Settings.Repository(d.Service.Name), string(plan.Release))
	if d.ConfigFile == "" {
		return plan, nil
	}
	if plan.overrides, err = osloconf.FromSpec(d.Spec.Config); err != nil {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.config: %v", err)
	}
	return plan, nil
}

// Steps returns the standard steps among the service's own.
func (plan *Plan) Steps() []engine.Step {
	endpoint := engine.Step{Name: "endpoint", Condition: APIReady, Run: plan.applyServices}
	if plan.Service.NoAPI {
		endpoint.Condition = ConfigReady
	}
	list := []engine.Step{
		endpoint,
		plan.fence(),
		{Name: "options", Run: plan.warnOfOptions},
		{Name: CertificateStep, Condition: steps.TLSReady, Run: plan.readCertificates},
	}
	own := slices.Concat(plan.databaseSteps(), plan.keySteps(), plan.Prepare)
	dependencies := steps.Dependencies(plan.Spec.DependsOn)
	if plan.Upgrading() || plan.Status.Upgrade != nil {
		list = append(list, engine.Step{Name: upgradeStep, Condition: commonv1.ConditionUpgraded, Run: plan.beginUpgrade})
		dependencies.After = []string{upgradeStep}
	}
	list = slices.Concat(list, []engine.Step{dependencies}, own, []engine.Step{{Name: ConfigStep, Condition: ConfigReady, After: engine.Names(own...), Run: plan.writeFiles}})

	var jobs []engine.Step
	for _, job := range plan.Jobs {
		jobs = append(jobs, engine.Step{Name: job.Name, Condition: job.Condition, Run: plan.runJob(job)})
	}
	if plan.Upgrading() {
		jobs = append(plan.preparingSteps(), jobs[min(1, len(jobs)):]...)
	}
	before := []string{ConfigStep, steps.DependenciesStep}
	if list = append(list, engine.InTurn(before, jobs...)...); len(jobs) > 0 {
		before = []string{jobs[len(jobs)-1].Name}
	}
	if seeding := slices.IndexFunc(plan.Jobs, func(job Job) bool { return job.Seeds }); seeding > 0 && plan.Status.Release == "" {
		before = []string{plan.Jobs[seeding-1].Name}
	}
	if awaited := plan.Resource.GetAnnotations()[commonv1.ServesAfterAnnotation]; awaited != "" {
		list = append(list, engine.Step{Name: "serves-after", Condition: dependencies.Condition, Run: func(context.Context, *engine.Pass) error {
			return engine.Waiting("DependencyNotReady", "its pods start after %s", awaited)
		}})
		before = append(before, "serves-after")
	}
	list = slices.Concat(list, plan.componentSteps(before), plan.Finish)
	if plan.Upgrading() {
		list = append(list, plan.closingSteps(list)...)
	}
	list = append(list, engine.Step{Name: "release", After: engine.Required(list...), Run: plan.recordRelease})
	return append(list, plan.exposureSteps()...)
}

// componentSteps rolls the components side by side. Those that lead go first, once they are all prepared.
func (plan *Plan) componentSteps(before []string) (list []engine.Step) {
	leads := func(component Component) bool {
		return (component.Leads && plan.Upgrading()) || (component.StartsFirst && plan.Status.Release == "")
	}
	for _, component := range plan.Components {
		if leads(component) {
			list = append(list, component.Prepare...)
		}
	}
	for _, leading := range []bool{true, false} {
		after := append(engine.Names(list...), before...)
		for i, component := range plan.Components {
			if leading != leads(component) {
				continue
			} else if !leading {
				list = append(list, component.Prepare...)
			}
			needs := slices.Concat(engine.Names(component.Prepare...), after, component.After)
			if component.port() != 0 {
				needs = append(needs, CertificateStep)
			}
			list = append(list, engine.Step{
				Name: component.Name, Condition: component.Condition, After: needs, Optional: component.Optional, Run: plan.deploy(&plan.Components[i]),
			})
		}
	}
	return list
}

// deploy takes the component as the steps before it have left it.
func (plan *Plan) deploy(component *Component) func(context.Context, *engine.Pass) error {
	if component.Run != nil {
		return component.Run
	}
	return func(ctx context.Context, p *engine.Pass) error {
		pod := plan.Workload(*component)
		if component.Complete != nil {
			if err := component.Complete(ctx, p, &pod); err != nil {
				return err
			}
		}
		return steps.Deploy(ctx, p, pod, component.Workload)
	}
}

func (plan *Plan) runJob(job Job) func(context.Context, *engine.Pass) error {
	return func(ctx context.Context, p *engine.Pass) error {
		// Where the API may run, so may its Jobs.
		pod := plan.Workload(Component{Name: job.Name, Container: corev1.Container{Command: job.Command, Env: job.Env}})
		pod.Pods = plan.Components[0].Pods

		var input any
		if job.Input != nil {
			input = job.Input()
		}
		if err := steps.RunJob(ctx, p, pod, engine.Digest(plan.Image.Reference(), plan.databaseIdentity(), input)); err != nil {
			return err
		}
		if plan.hasDatabase() {
			plan.Status.Complete(commonv1.CompletedDatabase, plan.databaseIdentity())
		}
		return nil
	}
}

// migrate runs the first Job, if there is one.
func (plan *Plan) migrate(ctx context.Context, p *engine.Pass) error {
	if len(plan.Jobs) == 0 {
		return nil
	}
	return plan.runJob(plan.Jobs[0])(ctx, p)
}

// Component is an empty component of the resource, with its image.
func (plan *Plan) Component(name string) workload.Component {
	return workload.Component{
		App: plan.Service.Name, Instance: plan.Resource.GetName(), Name: name,
		Namespace: plan.Resource.GetNamespace(), Image: plan.Image, SharesProcesses: true,
	}
}

// Helper is an empty component that runs where others do, but asks for no more than its own default resources.
func (plan *Plan) Helper(name string, beside commonv1.Pods) workload.Component {
	helper := plan.Component(name)
	helper.Pods.Scheduling = beside.Scheduling
	return helper
}

// Workload gives a component the service's files, variables and volumes.
func (plan *Plan) Workload(component Component) workload.Component {
	pod := plan.Component(component.Name)
	pod.Pods, pod.SameNode, pod.Exclusive = component.Pods, component.SameNode, component.Exclusive
	pod.SharesProcesses = !component.FirstProcess
	pod.Containers, pod.Env = []corev1.Container{component.Container}, plan.Env
	for _, sidecar := range component.Sidecars {
		sidecar.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
		pod.InitContainers = append(pod.InitContainers, sidecar)
	}
	if plan.usesOsloCache() {
		pod.Env = append(slices.Clip(pod.Env), corev1.EnvVar{Name: "PYTHONPATH", Value: workload.FilesDir})
	}
	pod.Mounts = slices.Concat([]workload.Mount{workload.FilesMount(plan.filesSecret)}, plan.StockMounts(), plan.Mounts, component.Mounts, extraMounts(plan.Spec.ExtraVolumes))
	if component.wsgi {
		pod.Containers[0] = plan.listen(component.Container, ":"+strconv.Itoa(int(component.port())))
	}
	if component.port() != 0 && plan.Spec.TLS.On() {
		pod.Mounts = append(pod.Mounts, plan.tlsMount())
	}
	pod.Inputs = engine.Digest(plan.Inputs.extraVolumes, component.Inputs)
	return pod
}

// StockMounts come after workload.FilesMount.
func (plan *Plan) StockMounts() []workload.Mount {
	if !plan.StockPath {
		return nil
	}
	return []workload.Mount{workload.FileMount(plan.ConfigFile, "/etc/"+plan.Service.Name)}
}

func extraMounts(volumes []commonv1.ExtraVolume) []workload.Mount {
	var mounts []workload.Mount
	for _, volume := range volumes {
		build, source := workload.ClaimMount, volume.ClaimName
		if volume.SecretName != "" {
			build, source = workload.SecretMount, volume.SecretName
		} else if volume.ConfigMapName != "" {
			build, source = workload.ConfigMapMount, volume.ConfigMapName
		}
		mounts = append(mounts, build("extra-"+volume.Name, volume.MountPath, string(source)))
	}
	return mounts
}
