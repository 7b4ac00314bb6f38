// Package controller runs OVN.
package controller

import (
	"context"
	"embed"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	ovnv1 "github.com/c5c3/c5c3/operators/ovn/api/v1alpha1"
)

// +kubebuilder:rbac:groups=ovn.c5c3.io,resources=ovnclusters,verbs=patch
// +kubebuilder:rbac:groups=ovn.c5c3.io,resources=ovnchassis,verbs=create;patch;delete
// +kubebuilder:rbac:groups=c5c3.io,resources=hypervisorpools,verbs=get;list;watch
// +kubebuilder:rbac:groups="",resources=nodes,verbs=list;watch
// +kubebuilder:rbac:groups=ovn.c5c3.io,resources=ovnclusters/status;ovnclusters/finalizers;ovnchassis/status,verbs=patch;update
// +kubebuilder:rbac:groups=apps,resources=deployments;statefulsets,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=autoscaling,resources=horizontalpodautoscalers,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups="",resources=persistentvolumeclaims,verbs=get;list;watch;create;patch;delete

const defaultTag = "25.03"

//go:embed scripts
var scriptFiles embed.FS

// Operator is the ovn operator.
func Operator() operator.Operator {
	const name = "ovn-operator"
	return operator.Operator{Name: name, AddToScheme: ovnv1.AddToScheme, Controllers: func(settings operator.Settings) []engine.Runner {
		return []engine.Runner{engine.Controller[*ovnv1.OVNCluster]{
			Operator: name,
			Steps: func(ovn *ovnv1.OVNCluster) ([]engine.Step, error) {
				return cluster{ovn, settings, &steps.Certificate{}, &registry{}}.steps(), nil
			},
			Teardown: func(ovn *ovnv1.OVNCluster) []engine.Step {
				return append(agents.SitesOf(ovn, ovn.Spec.Hypervisors, settings).Teardown(), steps.DeleteData(ovn.Spec.DeletionPolicy, steps.ClaimKind)...)
			},
			Prunes: steps.Kinds(steps.JobKind, steps.StatefulSetKind, steps.DaemonSetKind),
		}, engine.Controller[*ovnv1.OVNChassis]{Operator: name, Steps: refuseChassis, Ignores: isKeptByACluster}}
	}}
}

func refuseChassis(*ovnv1.OVNChassis) ([]engine.Step, error) {
	return nil, engine.Blocked(engine.ReasonNotSupported, "an OVNChassis that you create has no effect: each OVNCluster keeps its own, for its hypervisors")
}

type cluster struct {
	*ovnv1.OVNCluster
	settings operator.Settings
	// These are filled by their steps.
	certificate *steps.Certificate
	registry    *registry
}

func (c cluster) steps() []engine.Step {
	const northdReady, controllersReady = "NorthdReady", "ControllersReady"
	dependencies, secured := []string{steps.DependenciesStep}, []string{steps.DependenciesStep, "certificate"}
	sites := agents.SitesOf(c.OVNCluster, c.Spec.Hypervisors, c.settings)
	for _, site := range sites {
		site.Gateways = true
	}
	return slices.Concat([]engine.Step{
		steps.Dependencies(c.Spec.DependsOn),
		{Name: "endpoints", Run: c.expose},
		c.fence(),
		{Name: "certificate", Condition: steps.TLSReady, Run: c.readCertificate},
		{Name: "northbound", Condition: "NorthboundReady", After: secured, Run: c.northbound().run},
		{Name: "southbound", Condition: "SouthboundReady", After: secured, Run: c.southbound().run},
		{Name: "migrate", Condition: northdReady, After: []string{"endpoints", "northbound", "southbound"}, Run: c.migrate},
		{Name: "northd", Condition: northdReady, After: []string{"migrate"}, Run: c.runNorthd},
		{Name: "northbound-data", Condition: "NorthboundReady", After: []string{"northd"}, Outside: true, Run: c.checkNorthbound},
		{Name: "registry", Condition: controllersReady, After: []string{"migrate"}, Run: c.readRegistry},
	}, sites.Enter(),
		sites.Each(engine.Step{Name: "ovs", Condition: "OVSReady", After: dependencies}, c.runOVS),
		// Not after ovs: one node whose switch is stuck must not keep the others' controllers from starting.
		sites.Each(engine.Step{Name: "controller", Condition: controllersReady, After: []string{"migrate"}}, c.runController),
		sites.Each(engine.Step{Name: "chassis", Condition: controllersReady, After: []string{"registry"}, Outside: true}, c.followNodes),
		[]engine.Step{{Name: "unseen-chassis", After: []string{"registry"}, Outside: true, Run: c.reportUnseen}},
		sites.Leave("chassis"))
}

func (c cluster) expose(ctx context.Context, p *engine.Pass) error {
	for _, db := range []database{c.northbound(), c.southbound()} {
		for _, service := range db.services() {
			if err := p.Apply(ctx, service); err != nil {
				return err
			}
		}
	}
	c.Status.Endpoints = ovnv1.Endpoints{Northbound: c.northbound().remotes(), Southbound: c.southbound().remotes()}
	return nil
}

func (c cluster) migrate(ctx context.Context, p *engine.Pass) error {
	nb, sb := c.northbound(), c.southbound()
	job := c.component("migrate", c.Spec.Northd.Pods)
	job.Containers = []corev1.Container{{Command: script("migrate.sh", nb.remotes(), nb.schemaFile(), sb.remotes(), sb.schemaFile())}}
	job.Env = []corev1.EnvVar{c.tlsVariable()}
	if err := c.mountFiles(ctx, p, &job, scripts("migrate.sh")); err != nil {
		return err
	}
	return steps.RunJob(ctx, p, job, engine.Digest(job.Image.Reference()))
}

func (c cluster) runNorthd(ctx context.Context, p *engine.Pass) error {
	const socket = "/tmp/ovn-northd.ctl"
	northd := c.component("northd", c.Spec.Northd.Pods)
	northd.Containers = []corev1.Container{workload.Checked("",
		workload.CommandCheck(script("connected.sh", socket, "nb-connection-status", "sb-connection-status")...),
		"ovn-northd", "-vconsole:info", "--unixctl="+socket, "--ovnnb-db="+c.northbound().remotes(), "--ovnsb-db="+c.southbound().remotes(),
	)}
	northd.Containers[0].Command = append(northd.Containers[0].Command, c.tlsFlags()...)
	files := keepAddresses(&northd, scripts("connected.sh"), max(c.Spec.Northbound.Replicas, c.Spec.Southbound.Replicas))
	if err := c.mountFiles(ctx, p, &northd, files); err != nil {
		return err
	}
	return steps.Deploy(ctx, p, northd, c.Spec.Northd)
}

func (c cluster) component(name string, pods commonv1.Pods) workload.Component {
	return workload.Component{
		App: catalog.OVN.Name, Instance: c.Name, Name: name, Namespace: c.Namespace,
		Image: c.image(c.Spec.OVNImage), Pods: pods, Memory: "64Mi",
	}
}

func (c cluster) image(image commonv1.Image) commonv1.Image {
	return image.WithDefaults(c.settings.Repository(catalog.OVN.Name), defaultTag)
}

func scripts(names ...string) map[string]string {
	files := map[string]string{}
	for _, name := range names {
		text, err := scriptFiles.ReadFile("scripts/" + name)
		if err != nil {
			panic(err)
		}
		files[name] = string(text)
	}
	return files
}

func script(name string, args ...string) []string {
	return append([]string{"bash", workload.FilesDir + "/" + name}, args...)
}
