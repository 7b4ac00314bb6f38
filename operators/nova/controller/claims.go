package controller

import (
	"cmp"
	"context"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
)

// +kubebuilder:rbac:groups=c5c3.io,resources=hypervisorpools/status,verbs=patch

// share is how many nodes the cloud is to have in a pool.
func (c *cloud) share(s *site) int {
	if !s.Wanted {
		return 0
	}
	return int(*cmp.Or(c.nova.Spec.Compute.MaxNodesPerPool, new(int32(math.MaxInt32))))
}

// countNodes also picks the surplus: what the selector no longer matches, then empty nodes, then those picked before, then the emptiest.
func (c *cloud) countNodes(s *site) {
	if c.poolStatus(s.Name) == nil && s.Wanted {
		c.nova.Status.Pools = append(c.nova.Status.Pools, commonv1.PoolStatus{Name: s.Name})
	}
	if status := c.poolStatus(s.Name); status != nil {
		status.Cell, status.Nodes = s.cell.Name, len(s.nodes)
		c.Status.Complete(cellRecord(s.Name), s.cell.identity())
	}
	if s.IsExternal() {
		return
	}

	var keepable []string
	for _, node := range s.nodes {
		if c.selects(node) {
			keepable = append(keepable, node.Name)
		} else {
			s.surplus = append(s.surplus, node.Name)
		}
	}
	worth := func(name string) int {
		h := s.cell.hosts[name]
		if h.DisabledFor == whySurplus {
			return 2*min(h.Servers, 1) - 1
		}
		return 2 * (h.Servers + h.Moves)
	}
	slices.SortStableFunc(keepable, func(a, b string) int { return cmp.Compare(worth(b), worth(a)) })
	s.surplus = append(s.surplus, keepable[min(c.share(s), len(keepable)):]...)
}

func (c *cloud) isFree(node corev1.Node) bool {
	return node.Labels[commonv1.CloudLabel] == "" && node.Labels[commonv1.ReleaseLabel] == "" && !node.Spec.Unschedulable && isUp(node) &&
		c.selects(node) && c.hypervisor(node.Name) == nil && !slices.Contains(c.claimedNow, node.Name)
}

func isUp(node corev1.Node) bool {
	return slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
}

// claimNodes labels free nodes as the cloud's. Each write names the version that it has seen, so of two clouds only one succeeds.
func (c *cloud) claimNodes(ctx context.Context, p *engine.Pass, s *site) error {
	if !s.Active {
		return nil
	}
	all, err := s.There.Hypervisors(ctx)
	if err == nil {
		err = c.reclaim(ctx, s, all)
	}
	if err != nil || !s.Wanted {
		return err
	}
	if current, asked := c.cellOf(s.Name); current != asked {
		return engine.Blocked(engine.ReasonInvalidSpec, "its hypervisors are in the cell %s, and cannot move to %s: correct spec.cells, or leave the pool first", current.Name, asked.Name)
	}
	if err := c.claimPool(ctx, p, s, all); err != nil || len(s.nodes) >= c.share(s) {
		return err
	}
	if !slices.ContainsFunc(all, c.isFree) {
		if len(s.nodes) == 0 {
			return engine.Waiting("NoFreeNode", "it has no free node: one that is Ready, not cordoned, labelled %s, and matches spec.compute.nodeSelector", commonv1.HypervisorLabel)
		}
		return nil
	}

	// The cache may lack the claims of the pass before.
	var fresh corev1.NodeList
	if err := s.There.Client().List(ctx, &fresh, client.HasLabels{commonv1.HypervisorLabel}); err != nil {
		return err
	}
	missing := c.share(s)
	for _, node := range fresh.Items {
		if node.Labels[commonv1.CloudLabel] == c.nova.Namespace && node.Labels[commonv1.ReleaseLabel] == "" {
			missing--
		}
	}
	for _, node := range fresh.Items {
		if missing <= 0 || !c.isFree(node) {
			continue
		}
		if err := relabel(ctx, s.Site, node, map[string]string{commonv1.CloudLabel: c.nova.Namespace}); apierrors.IsConflict(err) {
			continue
		} else if err != nil {
			return err
		}
		p.Event(corev1.EventTypeNormal, "NodeClaimed", "node "+node.Name+" of pool "+string(s.Name)+" is now this cloud's")
		missing, c.claimedNow = missing-1, append(c.claimedNow, node.Name)
	}
	p.RecheckAfter(probe.WhileWaiting)
	return engine.Waiting("Claiming", "nodes are being claimed")
}

// reclaim takes back a node with the cloud's servers that has lost its label, as one does that registers anew.
func (c *cloud) reclaim(ctx context.Context, s *site, nodes []corev1.Node) error {
	for _, node := range nodes {
		if known := c.hypervisor(node.Name); known != nil && known.Pool == s.Name && node.Labels[commonv1.CloudLabel] == "" && !s.cell.hosts[node.Name].isEmpty() {
			if err := relabel(ctx, s.Site, node, map[string]string{commonv1.CloudLabel: c.nova.Namespace}); err != nil {
				return err
			}
		}
	}
	return nil
}

// relabel removes a label whose value is empty, and fails if the node has changed since it was read.
func relabel(ctx context.Context, s *agents.Site, node corev1.Node, labels map[string]string) error {
	changed := node.DeepCopy()
	for key, value := range labels {
		changed.Labels[key] = value
		if value == "" {
			delete(changed.Labels, key)
		}
	}
	return s.There.Client().Patch(ctx, changed, client.MergeFromWithOptions(&node, client.MergeFromWithOptimisticLock{}))
}

// claimPool also goes by the nodes, since a pool may have been shared before, or have lost its status.
func (c *cloud) claimPool(ctx context.Context, p *engine.Pass, s *site, nodes []corev1.Node) error {
	holder, cloud := s.Pool.Status.ClaimedBy, c.nova.Namespace
	if !s.Pool.Spec.Dedicated || holder == cloud {
		return nil
	}
	if holder != "" || slices.ContainsFunc(nodes, func(node corev1.Node) bool { return cmp.Or(node.Labels[commonv1.CloudLabel], cloud) != cloud }) {
		return engine.Blocked("PoolTaken", "it is dedicated, and another cloud has it")
	}
	return recordHolder(ctx, p, s.Site, cloud)
}

func recordHolder(ctx context.Context, p *engine.Pass, s *agents.Site, namespace string) error {
	pool := s.Pool.Object.DeepCopy()
	if err := unstructured.SetNestedField(pool.Object, namespace, "status", "claimedBy"); err != nil {
		return err
	}
	err := p.Client().Status().Patch(ctx, pool, client.MergeFromWithOptions(s.Pool.Object, client.MergeFromWithOptimisticLock{}))
	if apierrors.IsConflict(err) {
		p.RecheckAfter(0)
		return engine.Waiting("Claiming", "it has changed, and is read again")
	}
	return err
}

func releasePool(ctx context.Context, p *engine.Pass, s *agents.Site) error {
	if s.Pool.Status.ClaimedBy != p.Owner.GetNamespace() {
		return nil
	}
	return recordHolder(ctx, p, s, "")
}

// dropPool is for one in which the cloud has nothing left. The next pass removes the agents.
func (c *cloud) dropPool(ctx context.Context, p *engine.Pass, s *site) error {
	if err := releasePool(ctx, p, s.Site); err != nil {
		return err
	}
	c.nova.Status.Pools = slices.DeleteFunc(c.nova.Status.Pools, func(pool commonv1.PoolStatus) bool { return pool.Name == s.Name })
	delete(c.Status.Completed, cellRecord(s.Name))
	if s.Active {
		p.RecheckAfter(0)
	}
	return nil
}
