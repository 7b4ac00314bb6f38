package compose

import (
	"slices"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
	poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"
)

const (
	hypervisorPoolObject = "hypervisorpool"
	gibibyte             = 1 << 30
)

func composeHypervisorCluster(base *composition, w world) (status, error) {
	var spec poolsv1.HypervisorClusterSpec
	c, err := newPoolComposition(base, w, &spec)
	if err != nil {
		return nil, err
	}
	var result poolsv1.HypervisorClusterStatus
	name, controlPlane := c.pool.poolName(), c.pool.user().controlPlane
	delivered, err := c.composeCluster(&result.ClusterStatus, machines{
		least: spec.Workers, most: spec.MaxWorkers, kind: string(spec.IronCore.MachineClass), zone: string(spec.IronCore.MachinePool),
		more: fields{"labels": layered(spec.Labels, fields{commonv1.HypervisorLabel: ""})},
	}, nil, remoteRef(accessTo(controlPlane), operatorNamespace, accessTo(name)))
	if err != nil {
		return nil, err
	}
	if !c.has(hypervisorPoolObject) && (!c.await(w, c.pool.user(), controlPlaneKind, controlPlane) || !delivered) {
		return &result, nil
	}

	offer := commonv1.HypervisorPoolSpec{KubeconfigSecretRef: commonv1.KubeconfigRef{Namespace: operatorNamespace, Name: commonv1.ObjectName(accessTo(name))}}
	for _, cloud := range w.clouds {
		if slices.Contains(result.UsedBy, cloud.String()) {
			offer.Namespaces = append(offer.Namespaces, commonv1.NamespaceName(cloud.homeNamespace()))
		}
	}
	// Turned on over several clouds, it must take the pool from none of them.
	offer.Dedicated = c.pool.isDedicated() && len(offer.Namespaces) <= 1
	seen := c.apply(hypervisorPoolObject, remote{
		cluster: accessTo(controlPlane), apiVersion: cloudVersion, kind: "HypervisorPool", name: string(name),
		spec: offer, readyWhen: conditionReady, explain: explainOurs, deletedWithClaim: true,
	})
	var live c5c3v1.HypervisorPool
	if err := convert(seen.live, &live); err != nil {
		return nil, err
	}
	if free := live.Status.FreeCapacity; live.Status.Nodes != nil {
		result.NodeCount = live.Status.Nodes
		result.AvailableCapacity = &poolsv1.ComputeCapacity{VCPUs: free.Cpu().MilliValue() / 1000, MemoryGB: free.Memory().Value() / gibibyte}
	}
	return &result, nil
}
