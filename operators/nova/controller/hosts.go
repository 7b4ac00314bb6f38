package controller

import (
	"context"
	"fmt"
	"slices"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	novav1 "github.com/c5c3/c5c3/operators/nova/api/v1alpha1"
)

const (
	mappedHosts = "SELECT h.host FROM host_mappings h JOIN cell_mappings c ON c.id = h.cell_id WHERE c.name = ?"
	// liveHosts is the test by which the scheduler takes a hypervisor for up.
	liveHosts = "SELECT host FROM services WHERE `binary` = 'nova-compute' AND deleted = 0" +
		" AND COALESCE(last_seen_up, created_at) > UTC_TIMESTAMP() - INTERVAL ? SECOND"
)

// checkHosts is done when servers can be scheduled to every node whose nova-compute runs.
// The scheduler does the mapping; a pod's readiness does not show it.
func (c *cloud) checkHosts(ctx context.Context, p *engine.Pass) error {
	nodes, err := steps.ReadyNodes(ctx, p, c.Component("compute"))
	if err != nil {
		return err
	}
	downTime, overridden := c.Override("DEFAULT", "service_down_time")
	if !overridden {
		downTime = service.DownTime
	}
	server := c.Inputs.Database
	mapped, err := c.Settings.Probes.Query(ctx, server, string(c.nova.Spec.Database.APIDatabase), mappedHosts, c.cell.Name)
	if err != nil {
		return steps.DatabaseError(p, server, "the table of host mappings", err)
	}
	live, err := c.Settings.Probes.Query(ctx, server, string(c.Database.Database), liveHosts, fmt.Sprint(downTime))
	if err != nil {
		return steps.DatabaseError(p, server, "the table of services", err)
	}

	c.nova.Status.Cells = []novav1.CellStatus{{Name: c.cell.Name, Status: "Pending", ComputeNodes: len(mapped)}}
	for _, node := range nodes {
		switch {
		case !slices.Contains(mapped, node):
			p.RecheckAfter(probe.WhileWaiting)
			return engine.Waiting("HostNotMapped", "the scheduler has not yet discovered the hypervisor %s; if that lasts, see the log of its nova-compute", node)
		case !slices.Contains(live, node):
			p.RecheckAfter(probe.WhileWaiting)
			return engine.Waiting("HostDown", "nova-compute on %s does not report to the conductor", node)
		}
	}
	c.nova.Status.Cells[0].Status = "Ready"
	return nil
}
