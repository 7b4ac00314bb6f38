package controller

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// summarise lists each enabled service in the status.
func (c *cloud) summarise(ctx context.Context, p *engine.Pass) error {
	var services []c5c3v1.ServiceStatus
	var ready, total int
	c.Status.Endpoint, c.Status.PublicEndpoint = c.identity.url, ""
	for _, s := range c.enabled() {
		live, err := c.observe(ctx, p, s)
		if err != nil {
			return err
		}
		status := c5c3v1.ServiceStatus{
			Name: s.Name, Ready: live.is(commonv1.ConditionReady), Release: live.status.Release,
			Endpoint: live.status.Endpoint, PublicEndpoint: live.status.PublicEndpoint,
		}
		if !s.Optional {
			if total++; status.Ready {
				ready++
			}
		}
		if s.Name == catalog.Keystone.Name && status.Endpoint != "" {
			c.Status.Endpoint = status.Endpoint + s.Path
			if public := live.status.PublicEndpoint; public != "" {
				c.Status.PublicEndpoint = public + s.Path
			}
		}
		services = append(services, status)
	}
	c.Status.Services, c.Status.ReadyServices = services, fmt.Sprintf("%d/%d", ready, total)
	return nil
}

// mirrorSteps repeat the services' conditions that the person on call looks for on the cloud itself.
func (c *cloud) mirrorSteps() []engine.Step {
	var list []engine.Step
	for _, s := range c.enabled() {
		condition := ceph.Connected
		if s.Name == catalog.Tempest.Name {
			condition = "TestsPassed"
		} else if len(c.storageFor(s)) == 0 {
			continue
		}
		list = append(list, engine.Step{Name: s.Name + "-" + condition, Condition: condition, Optional: true, Run: c.mirror(s, condition)})
	}
	return append(list, c.mirrorComputeSteps()...)
}

func (c *cloud) mirror(s service, condition string) func(context.Context, *engine.Pass) error {
	return func(ctx context.Context, p *engine.Pass) error {
		live, err := c.observe(ctx, p, s)
		name := s.Kind + " " + c.resource(s).GetName()
		if err != nil {
			return err
		} else if live.resource == nil {
			return engine.Unknown("Pending", "%s does not exist yet", name)
		}
		switch own := steps.Condition(live.resource, condition); own.Status {
		case metav1.ConditionTrue:
			p.Note(own.Message)
			return nil
		case metav1.ConditionFalse:
			return engine.Waiting(own.Reason, "%s: %s", name, own.Message)
		default:
			return engine.Unknown(own.Reason, "%s: %s", name, own.Message)
		}
	}
}
