package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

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
		var cpu, memory resource.Quantity
		for _, node := range nodes {
			cloud := node.Labels[commonv1.CloudLabel]
			clouds[cloud]++
			if cloud == "" {
				cpu.Add(*node.Status.Allocatable.Cpu())
				memory.Add(*node.Status.Allocatable.Memory())
			}
		}
		pool.Status.FreeCapacity = corev1.ResourceList{corev1.ResourceCPU: cpu, corev1.ResourceMemory: memory}
		pool.Status.Nodes, pool.Status.FreeNodes, pool.Status.Clouds = new(int32(len(nodes))), new(clouds[""]), clouds
		delete(clouds, "")
		return nil
	}}}, nil
}
