package controller

import (
	"context"
	"fmt"
	"slices"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/pools"
	"github.com/c5c3/c5c3/lib-common/steps"
)

const poolsStep, doorsStep = "hypervisor-pools", "pool-addresses"

func hasAgents(s service) bool {
	return len(s.Dials) > 0 || s.Name == catalog.Neutron.Name || s.Name == catalog.OVN.Name
}

// hasDataPlane holds while a mistake in its spec is refused, since the hosts would otherwise count as removed.
func (c *cloud) hasDataPlane() bool {
	s := c.service(catalog.DataPlane.Name)
	return s.enabled && c.checkRequired(s) == nil
}

// needsDoors reports whether the cloud has, or is to have, hypervisors outside its own cluster.
func (c *cloud) needsDoors() bool {
	return len(c.Spec.Compute.HypervisorClusters)+len(c.Status.Pools) > 0 || c.hasDataPlane()
}

func (c *cloud) checkCompute() error {
	nova, named := c.service(catalog.Nova.Name), c.Spec.Compute.HypervisorClusters
	if len(named) > 0 && !nova.enabled {
		return engine.Blocked("DependencyMissing", "spec.compute.hypervisorClusters needs nova: enable spec.services.nova, or remove the pools")
	}
	for _, s := range c.enabled() {
		if s.overlay.has("hypervisors", "pools") {
			return engine.Blocked(engine.ReasonInvalidSpec, "%s.hypervisors.pools would not reach the other agents: use spec.compute.hypervisorClusters", s.field)
		}
		if s.overlay.has("hypervisors", "dataPlaneRef") {
			return engine.Blocked(engine.ReasonInvalidSpec, "%s.hypervisors.dataPlaneRef would not reach the other agents: use spec.dataPlane", s.field)
		}
	}
	for _, cell := range nova.cells() {
		switch pool := commonv1.PoolName(cell.text("computeRef", "name")); {
		case !nova.enabled || pool == "":
		case pool == commonv1.ExternalPool && !c.hasDataPlane():
			return engine.Blocked(engine.ReasonInvalidSpec, "%s.cells[%s].computeRef names the pool external: enable spec.dataPlane", nova.field, cell.text("name"))
		case pool != commonv1.ExternalPool && !slices.Contains(named, pool):
			return engine.Blocked(engine.ReasonInvalidSpec, "%s.cells[%s].computeRef names the pool %s: add that to spec.compute.hypervisorClusters", nova.field, cell.text("name"), pool)
		}
	}
	return nil
}

// computeSteps come before the services, and none but the first holds those up.
func (c *cloud) computeSteps() []engine.Step {
	list := []engine.Step{{Name: poolsStep, Run: c.listPools}}
	if c.needsDoors() {
		list = append(list, engine.Step{Name: doorsStep, Condition: commonv1.ConditionPoolsReady, Optional: true, After: []string{poolsStep}, Run: c.reportDoors})
	}
	for _, name := range c.Spec.Compute.HypervisorClusters {
		list = append(list, engine.Step{Name: "admit/" + string(name), Condition: commonv1.ConditionPoolsReady, Run: func(ctx context.Context, p *engine.Pass) error {
			pool, err := pools.Read(ctx, p, name)
			if err == nil {
				err = pool.Admit(c.Namespace)
			}
			if err != nil {
				return fmt.Errorf("pool %s: %w", name, err)
			}
			return nil
		}})
	}
	return list
}

// listPools keeps the network's agents in a pool, or on local nodes, until Nova has left those.
func (c *cloud) listPools(ctx context.Context, p *engine.Pass) error {
	nova, err := c.observe(ctx, p, c.service(catalog.Nova.Name))
	if err != nil {
		return err
	}
	type hypervisor struct {
		Pool string `json:"pool"`
	}
	var view struct {
		Status struct {
			Pools       []commonv1.PoolStatus `json:"pools"`
			Hypervisors []hypervisor          `json:"hypervisors"`
		} `json:"status"`
	}
	if nova.resource != nil {
		if err := steps.Convert(nova.resource, &view); err != nil {
			return err
		}
	}
	c.hasLocalNodes = slices.Contains(view.Status.Hypervisors, hypervisor{})
	if c.Status.Pools = view.Status.Pools; !c.needsDoors() {
		return nil
	}
	// A new pool waits for the addresses, or its agents would start only to be replaced.
	if c.closedDoors = c.openDoors(ctx, p); c.closedDoors == nil {
		c.pools = slices.Clone(c.Spec.Compute.HypervisorClusters)
	}
	for _, pool := range c.Status.Pools {
		if pool.Name != commonv1.ExternalPool {
			c.pools = append(c.pools, pool.Name)
		}
	}
	c.pools = slices.Compact(slices.Sorted(slices.Values(c.pools)))
	return nil
}

func (c *cloud) wireHypervisors(spec fields, s service) {
	if !hasAgents(s) {
		return
	}
	compute := c.Spec.Compute
	hypervisors := commonv1.Hypervisors{LocalNodes: compute.LocalNodes, Pools: c.pools, HostAliases: c.aliasesFor(s)}
	if c.hasDataPlane() {
		hypervisors.DataPlaneRef = &commonv1.LocalRef{Name: commonv1.ObjectName(c.child(catalog.DataPlane.Name))}
	}
	if s.Name == catalog.Nova.Name {
		hypervisors.Pools = slices.DeleteFunc(slices.Clone(c.pools), func(pool commonv1.PoolName) bool { return !slices.Contains(compute.HypervisorClusters, pool) })
		if compute.MaxNodesPerPool != nil {
			spec.set(compute.MaxNodesPerPool, "compute", "maxNodesPerPool")
		}
	} else if c.hasLocalNodes {
		hypervisors.LocalNodes = nil
	}
	if wired := fieldsOf(hypervisors); len(wired) > 0 {
		spec["hypervisors"] = map[string]any(wired)
	}
}

// wireHostAgents gives hosts outside Kubernetes the agents of further services.
func (c *cloud) wireHostAgents(dataPlane fields) {
	var refs []fields
	for _, s := range c.enabled() {
		if hasAgents(s) && !slices.Contains(catalog.DataPlane.Requires, s.Name) {
			refs = append(refs, fields{"name": c.child(s.Name), "service": s.Name})
			dataPlane["agentRefs"] = refs
		}
	}
}

// mirrorComputeSteps repeat what the services say of the parts that do not count for Ready.
func (c *cloud) mirrorComputeSteps() (list []engine.Step) {
	for _, s := range c.enabled() {
		add := func(needed bool, theirs, ours string) {
			if needed {
				list = append(list, engine.Step{Name: s.Name + "-" + theirs, Condition: ours, Optional: true, Run: c.mirror(s, theirs)})
			}
		}
		isNova, pooled := s.Name == catalog.Nova.Name, len(c.Spec.Compute.HypervisorClusters) > 0
		add(pooled && isNova, commonv1.ConditionNodesClaimed, commonv1.ConditionPoolsReady)
		add((pooled || c.hasDataPlane()) && hasAgents(s), commonv1.ConditionPoolsReady, commonv1.ConditionPoolsReady)
		add(isNova, commonv1.ConditionCellsReady, commonv1.ConditionCellsReady)
		add(isNova, commonv1.ConditionNodesSettled, commonv1.ConditionNodesSettled)
	}
	return list
}
