package agents

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/pools"
)

// poolRecord starts the entry of status.completed for each pool in which a resource may have agents.
const poolRecord = "pool/"

// Site is a cluster with hypervisors: the resource's own, or a pool's. The hosts of an OpenStackDataPlane count as a pool.
type Site struct {
	// Name is empty for the resource's own cluster.
	Name commonv1.PoolName
	// Wanted is false for a site that the spec does not ask for, and Active for one where no agent is to run any more.
	Wanted, Active bool
	// Pool and There are known once the pool's step is done. There stays nil if the pool is neither wanted nor there.
	Pool  pools.Pool
	There *engine.Pass
	// Kinds are those that the resource has there beside DaemonSets and Secrets.
	Kinds []schema.GroupVersionKind
	// Gateways is set if its agents also run on the hosts that have that role.
	Gateways bool

	entered      bool
	settings     operator.Settings
	aliases      []commonv1.HostAlias
	dataPlaneRef *commonv1.LocalRef
	dataPlane    dataPlane
}

// Local is the resource's own cluster.
func Local(p *engine.Pass, settings operator.Settings) *Site {
	return &Site{Wanted: true, Active: true, There: p, settings: settings}
}

// Sites lists a resource's own cluster, and then its pools.
type Sites []*Site

// SitesOf also has the pools that the resource has yet to leave. Agents go on running in those that are occupied.
func SitesOf(resource engine.Resource, spec commonv1.Hypervisors, settings operator.Settings, occupied ...commonv1.PoolName) Sites {
	local := spec.LocalNodes == nil || *spec.LocalNodes
	if spec.DataPlaneRef != nil {
		spec.Pools = append(slices.Clip(spec.Pools), commonv1.ExternalPool)
	}
	sites, names := Sites{{Wanted: local, Active: local, settings: settings}}, slices.Concat(spec.Pools, occupied)
	for record := range maps.Keys(resource.CommonStatus().Completed) {
		if name, found := strings.CutPrefix(record, poolRecord); found {
			names = append(names, commonv1.PoolName(name))
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		wanted := slices.Contains(spec.Pools, name)
		sites = append(sites, &Site{
			Name: name, Wanted: wanted, Active: wanted || slices.Contains(occupied, name),
			entered: resource.CommonStatus().Completed[poolRecord+string(name)] != "", settings: settings, aliases: spec.HostAliases, dataPlaneRef: spec.DataPlaneRef,
		})
	}
	return sites
}

// Work is a step's Run at one site.
type Work func(context.Context, *engine.Pass, *Site) error

// StepName is the name that a step from Each has at this site.
func (s *Site) StepName(name string) string {
	return strings.TrimSuffix(name+"/"+string(s.Name), "/")
}

// Step does work at this site. In a pool the step is optional, and reports through PoolsReady unless it was optional anyway.
func (s *Site) Step(step engine.Step, work Work) engine.Step {
	if s.Name == "" {
		step.Run = func(ctx context.Context, p *engine.Pass) error {
			s.There = p
			return work(ctx, p, s)
		}
		return step
	}
	if !step.Optional {
		step.Condition, step.Optional = commonv1.ConditionPoolsReady, true
	}
	if step.Name != "pool" {
		step.After = append([]string{s.StepName("pool")}, step.After...)
	}
	step.Name = s.StepName(step.Name)
	step.Run = func(ctx context.Context, p *engine.Pass) error {
		if err := work(ctx, p, s); err != nil {
			return fmt.Errorf("pool %s: %w", s.Name, err)
		}
		return nil
	}
	return step
}

// Each is Step for every site.
func (sites Sites) Each(step engine.Step, work Work) (list []engine.Step) {
	for _, site := range sites {
		list = append(list, site.Step(step, work))
	}
	return list
}

// Enter lists the steps that come before any other in a pool.
func (sites Sites) Enter() []engine.Step {
	return sites[1:].Each(engine.Step{Name: "pool"}, func(ctx context.Context, p *engine.Pass, s *Site) (err error) {
		if s.IsExternal() {
			return s.enterDataPlane(ctx, p)
		}
		wanted := s.Wanted && p.Owner.GetDeletionTimestamp().IsZero()
		switch s.Pool, err = pools.Read(ctx, p, s.Name); {
		case err == nil && wanted:
			err = s.Pool.Admit(p.Owner.GetNamespace())
		case err != nil && !wanted && slices.Contains([]string{pools.ReasonMissing, engine.ReasonCRDMissing}, engine.OutcomeOf(err).Reason):
			s.Active = false
			return nil // Deleting it is how an administrator gives up a cluster that is lost.
		}
		if err != nil {
			return err
		}
		if s.There, err = s.Pool.Enter(ctx, p); err == nil && wanted {
			p.Owner.CommonStatus().Complete(poolRecord+string(s.Name), "entered")
		}
		return err
	})
}

// Leave lists the steps that clear the pools where no agent is to run, each after the named steps at that site.
func (sites Sites) Leave(after ...string) (list []engine.Step) {
	for _, site := range sites[1:] {
		list = append(list, site.Step(engine.Step{Name: "leave", After: site.StepNames(after...)}, func(ctx context.Context, p *engine.Pass, s *Site) error {
			if s.Active {
				return nil
			}
			return s.leave(ctx, p)
		}))
	}
	return list
}

// StepNames is StepName for several.
func (s *Site) StepNames(names ...string) (list []string) {
	for _, name := range names {
		list = append(list, s.StepName(name))
	}
	return list
}

// Nodes lists the hypervisors on which the resource's agents may run.
func (s *Site) Nodes(ctx context.Context) ([]corev1.Node, error) {
	if !s.Active {
		return nil, nil
	} else if s.IsExternal() {
		nodes, _ := s.externalNodes()
		return nodes, nil
	}
	nodes, err := s.There.Hypervisors(ctx)
	return slices.DeleteFunc(nodes, func(node corev1.Node) bool {
		return s.Name != "" && (node.Labels[commonv1.CloudLabel] != s.There.Owner.GetNamespace() || node.Labels[commonv1.ReleaseLabel] != "")
	}), err
}

// Pods lists the resource's pods with these labels that have a node, by node.
func (s *Site) Pods(ctx context.Context, labels map[string]string) (map[string]*corev1.Pod, error) {
	if s.IsExternal() {
		_, byNode := s.externalNodes()
		return byNode, nil
	} else if s.There == nil {
		return nil, nil
	}
	byNode := map[string]*corev1.Pod{}
	pods, err := engine.ChildrenOf[corev1.Pod](ctx, s.There, labels)
	for _, pod := range pods {
		if pod.Spec.NodeName != "" && (byNode[pod.Spec.NodeName] == nil || pod.DeletionTimestamp == nil) {
			byNode[pod.Spec.NodeName] = pod
		}
	}
	return byNode, err
}

// Address is the one that a node's pods see as their host's.
func Address(node corev1.Node) string {
	for _, kind := range []corev1.NodeAddressType{corev1.NodeInternalIP, corev1.NodeExternalIP} {
		if i := slices.IndexFunc(node.Status.Addresses, func(address corev1.NodeAddress) bool { return address.Type == kind }); i >= 0 {
			return node.Status.Addresses[i].Address
		}
	}
	return ""
}
