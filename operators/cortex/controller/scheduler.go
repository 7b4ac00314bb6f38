package controller

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// scheduler answers one service's requests.
type scheduler struct {
	role
	cortex  *cortex
	service string
	plugins plugins
	// defaultPipeline is where Cortex sends a request that names none, as those of patched builds do.
	defaultPipeline string
}

func (c *cortex) schedulers() (enabled []scheduler) {
	if nova := c.Spec.Pipelines.Nova; nova.Enabled {
		enabled = append(enabled, scheduler{
			role:   role{domain: "nova", controllers: []string{"nova-pipeline-controllers"}, tasks: []string{"nova-history-cleanup-task"}},
			cortex: c, service: c.Name, plugins: translate(nova), defaultPipeline: "kvm-general-purpose-load-balancing",
		})
	}
	if c.Spec.Pipelines.Cinder.Enabled {
		enabled = append(enabled, scheduler{
			role:   role{domain: "cinder", controllers: []string{"cinder-decisions-pipeline-controller"}},
			cortex: c, service: c.Name + "-cinder", defaultPipeline: "cinder-external-scheduler",
		})
	}
	return enabled
}

func (s scheduler) run(ctx context.Context, p *engine.Pass) error {
	c := s.cortex
	pod, err := c.manager(ctx, p, s.domain, s.role)
	if err != nil {
		return err
	}
	// A Service selects pods of its own namespace only, so the one that the cloud calls is an alias.
	alias := pod.Service(s.service, apiPort, apiPort)
	alias.Namespace, alias.Spec.Selector = c.Namespace, nil
	alias.Spec.Type, alias.Spec.ExternalName = corev1.ServiceTypeExternalName, c.settings.ServiceHost(s.service, ownNamespace)
	for _, service := range []*corev1.Service{pod.Service(s.service, apiPort, apiPort), alias} {
		if err := p.Apply(ctx, service); err != nil {
			return err
		}
	}
	return steps.Deploy(ctx, p, pod, c.Spec.Workload)
}

func (s scheduler) applyPipelines(ctx context.Context, p *engine.Pass) (waiting error) {
	spec := pipelineSpec{SchedulingDomain: s.domain, Type: "filter-weigher", Filters: s.plugins.filters, Weighers: s.plugins.weighers}
	for _, name := range []string{s.cortex.globalName(s.domain), s.defaultPipeline} {
		pipeline, err := applyUpstream(ctx, p, pipelineKind, name, spec)
		if err != nil {
			return err
		}
		waiting = cmp.Or(waiting, awaitUpstream(p, pipeline))
	}
	if waiting == nil {
		s.cortex.Status.ActivePipelines = append(s.cortex.Status.ActivePipelines, s.domain)
	}
	return waiting
}
