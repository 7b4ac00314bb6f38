// Package compute runs a service's agents on hypervisors. It stands apart so that no other operator gets the rights for that.
package compute

import (
	"cmp"
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups=c5c3.io,resources=hypervisorpools,verbs=get;list;watch

// Login is the hypervisors' own, or else the service's.
func Login(ctx context.Context, p *engine.Pass, plan *service.Plan, own *commonv1.KeystoneLogin) (steps.Login, error) {
	if own == nil {
		return plan.Inputs.Login, nil
	}
	auth := *plan.Keystone
	auth.KeystoneLogin = *own
	login, err := steps.ReadLogin(ctx, p, "spec.compute.keystone", auth)
	login.CA = cmp.Or(login.CA, plan.Inputs.Login.CA)
	return login, err
}

// Libvirt mounts the node's directory with libvirt's sockets.
func Libvirt() workload.Mount { return workload.HostMount("libvirt-run", "/run/libvirt") }

// Agent is a service's one pod on each hypervisor. It gets the service's Files, and a ConfigFile of its own.
type Agent struct {
	Spec commonv1.Agent
	// After is the component that it needs.
	After      string
	Config     func(steps.Login) osloconf.File
	Containers []corev1.Container
	Mounts     []workload.Mount
	// HostOption is the variable for the option with the node's name, if that is not OS_DEFAULT__HOST.
	HostOption string
}

// Steps roll it out at each site, for a Plan's Finish.
func (a Agent) Steps(plan *service.Plan, sites agents.Sites) []engine.Step {
	step := engine.Step{Name: catalog.Agent, Condition: "ComputeReady", After: []string{a.After}}
	return slices.Concat(sites.Enter(), sites.Each(step, func(ctx context.Context, p *engine.Pass, site *agents.Site) error {
		login, err := Login(ctx, p, plan, a.Spec.Keystone)
		if err != nil {
			return err
		}
		files, err := plan.RenderAgent(plan.ConfigFile, a.Config(login))
		if err != nil {
			return err
		}
		maps.Copy(files, plan.Files)
		files[workload.ConnectedFile] = workload.ConnectedScript

		pod := plan.Component(catalog.Agent)
		pod.Pods, pod.Containers, pod.Mounts = a.Spec.Pods, a.Containers, a.Mounts
		pod.Env = []corev1.EnvVar{workload.FieldEnv(cmp.Or(a.HostOption, "OS_DEFAULT__HOST"), "spec.nodeName")}
		return agents.Agent{Component: pod, Files: files, Dials: true}.Run(ctx, p, site)
	}), sites.Leave())
}
