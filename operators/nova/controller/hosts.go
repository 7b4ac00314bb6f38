package controller

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/aggregates"
	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/services"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/openstack"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	novav1 "github.com/c5c3/c5c3/operators/nova/api/v1alpha1"
)

// Reading goes to the databases: it costs Nova nothing, and each cell answers for itself. Changes go through the API.
const (
	// The test for up is the scheduler's, and the states in which a migration is over are those of Nova's own check.
	listHosts = `SELECT JSON_OBJECT('name', s.host, 'id', s.uuid,
		'disabledFor', IF(s.disabled, COALESCE(NULLIF(s.disabled_reason, ''), 'no reason'), ''),
		'up', JSON_EXTRACT(IF(COALESCE(s.last_seen_up, s.created_at) > UTC_TIMESTAMP() - INTERVAL ? SECOND, 'true', 'false'), '$'),
		'servers', (SELECT COUNT(*) FROM instances i WHERE i.deleted = 0 AND i.host = s.host),
		'leaving', (SELECT COUNT(*) FROM instances i WHERE i.deleted = 0 AND i.host = s.host AND i.task_state = 'migrating'),
		'moves', (SELECT COUNT(*) FROM migrations m WHERE m.deleted = 0 AND (m.source_compute = s.host OR m.dest_compute = s.host)
			AND m.status NOT IN ('confirmed', 'reverted', 'error', 'failed', 'completed', 'cancelled', 'done')))
		FROM services s WHERE s.binary = 'nova-compute' AND s.deleted = 0`
	findAggregate  = "SELECT id FROM aggregates WHERE name = ?"
	aggregateHosts = "SELECT h.host FROM aggregate_hosts h JOIN aggregates a ON a.id = h.aggregate_id WHERE a.name = ?"

	// whyNew is the reason that Nova gives a new service while enable_new_services is off.
	whyNew = "New compute service disabled due to config option."
)

// host is a nova-compute service.
type host struct {
	Name, ID string
	// DisabledFor is empty while it takes servers.
	DisabledFor string
	Up          bool
	// Leaving counts the servers that are migrating away, and Moves the unfinished migrations in either direction.
	Servers, Leaving, Moves int
}

func (h host) isEmpty() bool { return h.Servers == 0 && h.Moves == 0 }

func (c *cloud) readHosts(ctx context.Context, p *engine.Pass, k *cell) (err error) {
	downTime, overridden := c.Override("DEFAULT", "service_down_time")
	if !overridden {
		downTime = service.DownTime
	}
	if k.mapped, err = c.query(ctx, p, c.nova.Spec.Database.APIDatabase, mappedHosts, k.Name); err != nil {
		return err
	}
	hosts, err := rowsOf[host](ctx, p, c, k.Database, listHosts, fmt.Sprint(downTime))
	if err != nil {
		return err
	}
	k.hosts = map[string]host{}
	for _, h := range hosts {
		k.hosts[h.Name] = h
	}
	return nil
}

func (c *cloud) call(ctx context.Context, p *engine.Pass, subject string, call func(*gophercloud.ServiceClient) error) error {
	return openstack.Call(ctx, p, c.Plan, subject, func(api *gophercloud.ServiceClient) error {
		api.Type, api.Microversion = c.Service.Type, "2.88"
		return call(api)
	})
}

// setDisabled enables the service if the reason is empty.
func (c *cloud) setDisabled(ctx context.Context, p *engine.Pass, k *cell, h host, reason string) error {
	change := services.UpdateOpts{Status: services.ServiceEnabled}
	if reason != "" {
		change = services.UpdateOpts{Status: services.ServiceDisabled, DisabledReason: reason}
	}
	err := c.call(ctx, p, fmt.Sprintf("making the hypervisor %s %s", h.Name, change.Status), func(api *gophercloud.ServiceClient) error {
		return services.Update(ctx, api, h.ID, change).Err
	})
	if err == nil {
		h.DisabledFor = reason
		k.hosts[h.Name] = h
	}
	return err
}

// registerHosts is done when Nova knows every node whose nova-compute runs. The scheduler does the mapping.
func (c *cloud) registerHosts(ctx context.Context, p *engine.Pass, s *site) (waiting error) {
	var members []string
	if s.Name != "" {
		if members, waiting = c.query(ctx, p, c.nova.Spec.Database.APIDatabase, aggregateHosts, string(s.Name)); waiting != nil {
			return waiting
		}
	}
	for _, node := range s.nodes {
		if steps.IsReady(s.computes[node.Name]) && !p.Rehearsing() {
			waiting = cmp.Or(waiting, c.registerHost(ctx, p, s, node, members))
		}
	}
	if s.registered = waiting == nil; !s.registered {
		p.RecheckAfter(probe.WhileWaiting)
	}
	return waiting
}

func (c *cloud) registerHost(ctx context.Context, p *engine.Pass, s *site, node corev1.Node, members []string) error {
	h := s.cell.hosts[node.Name]
	switch {
	case !slices.Contains(s.cell.mapped, node.Name):
		return engine.Waiting("HostNotMapped", "the scheduler has not yet discovered the hypervisor %s; if that lasts, see the log of its nova-compute", node.Name)
	case !h.Up:
		return engine.Waiting("HostDown", "nova-compute on %s does not report to the conductor", node.Name)
	case s.Name != "" && !slices.Contains(members, node.Name):
		if err := c.joinZone(ctx, p, s, node.Name); err != nil {
			return err
		}
	}
	if _, theirs := c.Override("DEFAULT", "enable_new_services"); h.DisabledFor != whyNew || theirs {
		return nil
	}
	return c.setDisabled(ctx, p, s.cell, h, s.whyClosed(node))
}

func (c *cloud) zoneOf(ctx context.Context, p *engine.Pass, s *site) (id int, err error) {
	found, err := c.query(ctx, p, c.nova.Spec.Database.APIDatabase, findAggregate, string(s.Name))
	if err != nil || len(found) == 0 {
		return 0, err
	}
	return strconv.Atoi(found[0])
}

func (c *cloud) joinZone(ctx context.Context, p *engine.Pass, s *site, name string) error {
	id, err := c.zoneOf(ctx, p, s)
	if err != nil {
		return err
	}
	return c.call(ctx, p, "adding "+name+" to the pool's aggregate", func(api *gophercloud.ServiceClient) error {
		if id == 0 {
			created, err := aggregates.Create(ctx, api, aggregates.CreateOpts{Name: string(s.Name), AvailabilityZone: string(s.Name)}).Extract()
			if err != nil {
				return err
			}
			id = created.ID
		}
		return aggregates.AddHost(ctx, api, id, aggregates.AddHostOpts{Host: name}).Err
	})
}

// removeHosts deletes the services of nodes that are no longer the cloud's. Nova deletes their resource providers with them.
func (c *cloud) removeHosts(ctx context.Context, p *engine.Pass, s *site) (answer error) {
	var kept []novav1.Hypervisor
	for _, known := range c.nova.Status.Hypervisors {
		if known.Pool == s.Name && !slices.ContainsFunc(s.nodes, func(node corev1.Node) bool { return node.Name == known.Name }) {
			err := c.removeHost(ctx, p, s, known.Name)
			if err == nil {
				continue
			}
			answer, known.State = cmp.Or(answer, err), novav1.Leaving
		}
		kept = append(kept, known)
	}
	c.nova.Status.Hypervisors = kept
	if answer != nil || s.Name == "" || s.Wanted || s.releasing || c.hasHypervisors(s.Name) {
		return answer
	}
	return c.forgetPool(ctx, p, s)
}

func (c *cloud) removeHost(ctx context.Context, p *engine.Pass, s *site, name string) error {
	h, exists := s.cell.hosts[name]
	switch {
	case s.computes[name] != nil:
		return engine.Waiting("Removing", "the hypervisor %s is removed once its nova-compute has stopped", name)
	case !exists:
		return nil
	case !h.isEmpty():
		return engine.Blocked("ServersLeft", "node %s is gone, and Nova has %d servers and %d migrations there: bring it back, or evacuate or delete them", name, h.Servers, h.Moves)
	}
	err := c.call(ctx, p, "removing the hypervisor "+name, func(api *gophercloud.ServiceClient) error { return services.Delete(ctx, api, h.ID).ExtractErr() })
	if err == nil {
		p.Event(corev1.EventTypeNormal, "HypervisorRemoved", name+" is no longer a hypervisor of this cloud")
		p.RecheckAfter(0)
	}
	return err
}

// forgetPool leaves an aggregate in which an administrator has put other hosts.
func (c *cloud) forgetPool(ctx context.Context, p *engine.Pass, s *site) error {
	id, err := c.zoneOf(ctx, p, s)
	members, membersErr := c.query(ctx, p, c.nova.Spec.Database.APIDatabase, aggregateHosts, string(s.Name))
	if err = errors.Join(err, membersErr); err == nil && id != 0 && len(members) == 0 {
		err = c.call(ctx, p, "removing the pool's aggregate", func(api *gophercloud.ServiceClient) error { return aggregates.Delete(ctx, api, id).ExtractErr() })
	}
	if err != nil {
		return err
	}
	return c.dropPool(ctx, p, s)
}
