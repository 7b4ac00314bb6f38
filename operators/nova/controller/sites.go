package controller

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	novav1 "github.com/c5c3/c5c3/operators/nova/api/v1alpha1"
)

// +kubebuilder:rbac:groups="",resources=nodes,verbs=list;watch

// site is a cluster with hypervisors, and what a pass learns there.
type site struct {
	*agents.Site
	cell *cell

	// nodes are the cloud's, and computes has their nova-compute pods.
	nodes    []corev1.Node
	computes map[string]*corev1.Pod
	// surplus names the nodes beyond the cloud's share.
	surplus []string
	// releasing is set until every node that has left the cloud is back in its pool.
	registered, releasing bool
}

func sitesOf(nova *novav1.Nova, c *cloud) agents.Sites {
	spec := *nova.Spec.Hypervisors.DeepCopy()
	for _, k := range nova.Spec.Cells {
		if k.ComputeRef != nil && k.ComputeRef.Name != commonv1.ExternalPool {
			spec.Pools = append(spec.Pools, k.ComputeRef.Name)
		}
	}
	var occupied []commonv1.PoolName
	for _, pool := range nova.Status.Pools {
		occupied = append(occupied, pool.Name)
	}
	sites := agents.SitesOf(nova, spec, c.settings, occupied...)
	sites[0].Active = sites[0].Wanted || slices.ContainsFunc(nova.Status.Hypervisors, func(h novav1.Hypervisor) bool {
		return h.Pool == "" && h.State != novav1.Empty && h.State != novav1.Leaving
	})
	for _, s := range sites {
		s.Kinds = []schema.GroupVersionKind{steps.PodKind, steps.BudgetKind}
	}
	return sites
}

// cellOf keeps a pool in its cell for as long as the cloud has nodes there, since a hypervisor cannot change its cell.
// current is nil if that cell has left the spec.
func (c *cloud) cellOf(pool commonv1.PoolName) (current, asked *cell) {
	asked = c.cells[max(0, slices.IndexFunc(c.cells, func(k *cell) bool { return k.ComputeRef != nil && k.ComputeRef.Name == pool }))]
	recorded := c.nova.Status.Completed[cellRecord(pool)]
	if recorded == "" || !c.hasHypervisors(pool) {
		return asked, asked
	}
	if i := slices.IndexFunc(c.cells, func(k *cell) bool { return k.identity() == recorded }); i >= 0 {
		current = c.cells[i]
	}
	return current, asked
}

func cellRecord(pool commonv1.PoolName) string { return "cell/" + string(pool) }

func (c *cloud) hasHypervisors(pool commonv1.PoolName) bool {
	return slices.ContainsFunc(c.nova.Status.Hypervisors, func(h novav1.Hypervisor) bool { return h.Pool == pool })
}

func (c *cloud) poolStatus(name commonv1.PoolName) *commonv1.PoolStatus {
	if i := slices.IndexFunc(c.nova.Status.Pools, func(pool commonv1.PoolStatus) bool { return pool.Name == name }); i >= 0 {
		return &c.nova.Status.Pools[i]
	}
	return nil
}

// hypervisorSteps run the agents, and keep Nova's view of the nodes in line with Kubernetes'.
func (c *cloud) hypervisorSteps(storage []engine.Step) []engine.Step {
	all := sitesOf(c.nova, c)
	list := slices.Concat(storage, all.Enter())
	for _, k := range c.cells {
		step := engine.Step{Name: k.step("inventory"), Condition: commonv1.ConditionCellsReady, After: []string{service.MigrationStep}, Optional: !k.first}
		if !k.first {
			step.After = []string{k.step("map")}
		}
		step.Run = func(ctx context.Context, p *engine.Pass) error { return c.readHosts(ctx, p, k) }
		list = append(list, step)
	}
	for _, own := range all {
		s := &site{Site: own, releasing: !own.IsExternal()}
		current, asked := c.cellOf(s.Name)
		s.cell = cmp.Or(current, asked)
		c.sites = append(c.sites, s)
		list = append(list, c.stepsAt(s, engine.Names(storage...))...)
	}
	return slices.Concat(list, all.Leave("nodes"), []engine.Step{{Name: "addresses", Run: c.listAddresses}, {Name: "cells", Run: c.reportCells}})
}

func (c *cloud) stepsAt(s *site, storage []string) (list []engine.Step) {
	add := func(step engine.Step, work func(context.Context, *engine.Pass, *site) error, after ...string) {
		step.After = after
		list = append(list, s.Step(step, func(ctx context.Context, p *engine.Pass, _ *agents.Site) error { return work(ctx, p, s) }))
	}
	settling := func(name string) engine.Step {
		return engine.Step{Name: name, Condition: commonv1.ConditionNodesSettled, Optional: true}
	}
	nodes, inventory := s.StepName("nodes"), s.cell.step("inventory")

	add(engine.Step{Name: "nodes", Condition: computeReady}, c.readNodes)
	beforeLibvirt := steps.DependenciesStep
	if c.Upgrading() {
		beforeLibvirt = conductor // Until then the upgrade may still be given up.
	}
	add(engine.Step{Name: "libvirt", Condition: computeReady}, c.runLibvirt, beforeLibvirt, nodes)
	// A conductor understands older compute services, but not newer ones.
	add(engine.Step{Name: "compute", Condition: computeReady}, c.runCompute, append(slices.Clip(storage), conductor, s.cell.step(conductor), nodes)...)
	add(engine.Step{Name: "hosts", Condition: commonv1.ConditionCellsReady}, c.registerHosts, nodes, inventory)
	add(settling("drains"), c.tendNodes, nodes, inventory)
	if !s.IsExternal() {
		add(settling("guards"), c.guardNodes, nodes)
	}
	if s.Name != "" && !s.IsExternal() {
		add(engine.Step{Name: "claims", Condition: commonv1.ConditionNodesClaimed, Optional: true}, c.claimNodes, nodes)
		add(settling("releases"), c.releaseNodes, nodes)
	}
	add(settling("removals"), c.removeHosts, nodes, inventory)
	return list
}

// readNodes takes a node for the cloud's once one of its agents is there, or in a pool once it is claimed.
func (c *cloud) readNodes(ctx context.Context, _ *engine.Pass, s *site) error {
	if current, _ := c.cellOf(s.Name); current == nil {
		return engine.Blocked(steps.ReasonDataAtRisk, "its hypervisors are in %s: put that back in spec.cells", c.Status.Completed[cellRecord(s.Name)])
	}
	eligible, err := s.Nodes(ctx)
	if err != nil {
		return err
	}
	if s.computes, err = s.Pods(ctx, c.Component("compute").Selector()); err != nil {
		return err
	}
	libvirts, err := s.Pods(ctx, c.Component("libvirt").Selector())
	if err != nil {
		return err
	}
	for _, node := range eligible {
		known := c.hypervisor(node.Name)
		if known != nil && known.Pool != s.Name && s.Name != "" && !s.IsExternal() {
			// It was claimed in the same moment as its namesake, and has had no server.
			if err := relabel(ctx, s.Site, node, map[string]string{commonv1.ReleaseLabel: stopping}); err != nil {
				return err
			}
			continue
		} else if known != nil && known.Pool != s.Name {
			return engine.Blocked("NameTaken", "another of the cloud's hypervisors is named %s too: rename one, since Nova and OVN know nodes by name", node.Name)
		}
		if s.Name == "" && (!c.selects(node) || (known == nil && libvirts[node.Name] == nil && s.computes[node.Name] == nil)) {
			continue
		}
		if known == nil {
			c.nova.Status.Hypervisors = append(c.nova.Status.Hypervisors, novav1.Hypervisor{Name: node.Name, Pool: s.Name, State: novav1.Joining})
		}
		c.hypervisor(node.Name).Address = agents.Address(node)
		if s.nodes = append(s.nodes, node); s.Name == "" && !s.Wanted {
			s.surplus = append(s.surplus, node.Name)
		}
	}
	if s.Name != "" {
		c.countNodes(s)
	}
	return nil
}

func (c *cloud) selects(node corev1.Node) bool {
	return labels.SelectorFromSet(c.nova.Spec.Compute.NodeSelector).Matches(labels.Set(node.Labels))
}

// hypervisor returns a node's entry in the status, which is also the record that the node is or was the cloud's.
func (c *cloud) hypervisor(name string) *novav1.Hypervisor {
	if i := slices.IndexFunc(c.nova.Status.Hypervisors, func(h novav1.Hypervisor) bool { return h.Name == name }); i >= 0 {
		return &c.nova.Status.Hypervisors[i]
	}
	return nil
}

func (c *cloud) listAddresses(context.Context, *engine.Pass) error {
	var addresses []string
	for _, known := range c.nova.Status.Hypervisors {
		if known.Address != "" {
			addresses = append(addresses, known.Address)
		}
	}
	slices.Sort(addresses)
	c.nova.Status.HypervisorAddresses = slices.Compact(addresses)
	return nil
}
