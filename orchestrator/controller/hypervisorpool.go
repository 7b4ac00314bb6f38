package controller

import (
	"context"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/pools"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// +kubebuilder:rbac:groups=c5c3.io,resources=hypervisorpools,verbs=get;list;watch
// +kubebuilder:rbac:groups=c5c3.io,resources=hypervisorpools/status,verbs=patch

// hypervisorPoolSteps only report. Each cloud's Nova claims nodes for itself.
func hypervisorPoolSteps(pool *c5c3v1.HypervisorPool) ([]engine.Step, error) {
	return []engine.Step{{Name: "nodes", Run: func(ctx context.Context, p *engine.Pass) error {
		there, err := pools.Pool{Spec: pool.Spec}.Enter(ctx, p)
		if err != nil {
			return err
		}
		nodes, err := there.Hypervisors(ctx)
		if err != nil {
			return err
		}
		clouds := map[string]int32{"": 0}
		for _, node := range nodes {
			clouds[node.Labels[commonv1.CloudLabel]]++
		}
		pool.Status.Nodes, pool.Status.FreeNodes, pool.Status.Clouds = new(int32(len(nodes))), new(clouds[""]), clouds
		delete(clouds, "")
		return nil
	}}}, nil
}
