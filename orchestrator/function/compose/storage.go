package compose

import (
	"errors"
	"fmt"
	"math"

	poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"
)

const (
	cephClusterObject = "cephcluster"
	defaultOSDSize    = 1024
)

func composeStorageCluster(base *composition, w world) (status, error) {
	var spec poolsv1.StorageClusterSpec
	c, err := newPoolComposition(base, w, &spec)
	if err != nil {
		return nil, err
	}
	if c.input.StorageClass == "" {
		return nil, errors.New("the Composition's input needs a storageClass")
	}
	var result poolsv1.StorageClusterStatus
	delivered, err := c.composeCluster(&result.ClusterStatus, machines{
		least: spec.Workers, most: spec.Workers, kind: string(spec.IronCore.MachineClass), zone: string(spec.IronCore.MachinePool),
	}, nil, nil)
	if err != nil || (!delivered && !c.has(cephClusterObject)) {
		return &result, err
	}

	// It is never deleted by itself: it goes with the Shoot, or stays with it.
	seen := c.apply(cephClusterObject, rookObject(c.pool.poolName(), "CephCluster", rookNamespace, c.cephCluster(spec)))
	var live struct {
		Status struct {
			Ceph struct {
				Health   string
				Capacity struct{ BytesTotal, BytesAvailable, BytesUsed float64 }
			}
		}
	}
	if err := convert(seen.live, &live); err != nil {
		return nil, err
	}
	ceph := live.Status.Ceph
	if result.Health = ceph.Health; ceph.Health == "HEALTH_ERR" {
		c.report(poolsv1.PhaseProvisioning, "CephUnhealthy", "Ceph reports HEALTH_ERR: see the status of CephCluster %s", rookNamespace)
	}
	if bytes := ceph.Capacity; bytes.BytesTotal > 0 {
		whole := func(bytes float64) string { return fmt.Sprintf("%.0fGi", math.Floor(bytes/gibibyte)) }
		result.Capacity = &poolsv1.StorageCapacity{Total: whole(bytes.BytesTotal), Available: whole(bytes.BytesAvailable), Used: whole(bytes.BytesUsed)}
	}
	return &result, nil
}

func (c *poolComposition) cephCluster(spec poolsv1.StorageClusterSpec) fields {
	osds, size := spec.Ceph, float64(defaultOSDSize)
	if target := osds.TargetCapacity; target != nil {
		size = max(1, math.Ceil(target.AsApproximateFloat64()/gibibyte*float64(osds.ReplicationFactor)/float64(osds.OSDCount)))
	}
	monitors, managers := 3, 2
	if spec.Workers < 3 {
		monitors, managers = 1, 1
	}
	spread := fields{"topologySpreadConstraints": []fields{{
		"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule",
		"labelSelector": fields{"matchExpressions": []fields{{"key": "app", "operator": "In", "values": []string{"rook-ceph-osd", "rook-ceph-osd-prepare"}}}},
	}}}
	defaults := fields{
		"dataDirHostPath": "/var/lib/rook", "mon": fields{"count": monitors}, "mgr": fields{"count": managers},
		// Its clients are in other clusters.
		"network":              fields{"provider": "host"},
		"disruptionManagement": fields{"managePodBudgets": true},
	}
	return layered(defaults, c.input.CephCluster, fields{
		"cephConfig": fields{"global": fields{"osd_pool_default_size": fmt.Sprint(osds.ReplicationFactor)}},
		"storage": fields{"storageClassDeviceSets": []fields{{
			"name": "osds", "count": osds.OSDCount, "placement": spread, "preparePlacement": spread,
			"volumeClaimTemplates": []fields{{
				"metadata": fields{"name": "data", "annotations": fields{"crushDeviceClass": osds.DeviceClass}},
				"spec": fields{
					"storageClassName": c.input.StorageClass, "volumeMode": "Block", "accessModes": []string{"ReadWriteOnce"},
					"resources": fields{"requests": fields{"storage": fmt.Sprintf("%.0fGi", size)}},
				},
			}},
		}}},
	})
}
