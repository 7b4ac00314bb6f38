package compose

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
	cloudv1 "github.com/c5c3/c5c3/orchestrator/function/api/cloud/v1alpha1"
	poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"
)

// What a cloud has in Ceph. Each ends a name.
const volumesUse, imagesUse, ephemeralUse, objectsUse, filesystemUse, clientUse = "volumes", "images", "ephemeral", "objects", "cephfs", "client"

func cephObject(cluster poolsv1.Name, use string) string { return string(cluster) + "-" + use }

func (c *cloudComposition) cephName(use string) string { return c.id() + "-" + use }

func (c *cloudComposition) wantsFilesystem() bool {
	return c.spec.Storage.Ceph.Filesystem.Enabled || c.spec.Services.Manila
}

// copiesFit allows for every pool that the claim asks for, on whichever cluster.
func (c *cloudComposition) copiesFit(cluster poolsv1.Name) bool {
	layout := c.spec.Storage.Ceph
	copies := max(layout.VolumePool.Replication, layout.ImagePool.Replication)
	if layout.EphemeralPool.Enabled {
		copies = max(copies, layout.EphemeralPool.Replication)
	}
	if layout.ObjectStore.Enabled {
		copies = max(copies, layout.ObjectStore.DataPoolReplication)
	}
	if c.wantsFilesystem() {
		copies = max(copies, layout.Filesystem.DataPoolReplication, layout.Filesystem.MetadataPoolReplication)
	}
	if most := c.mostCopies(cluster); copies > most {
		c.report(poolsv1.PhaseFailed, "TooManyCopies", "spec.storage.ceph asks for %d copies, and StorageCluster %s has %d workers", copies, cluster, most)
		return false
	}
	return true
}

func (c *cloudComposition) mostCopies(cluster poolsv1.Name) poolsv1.Copies {
	if p, found := c.world.pool(cluster); found && c.input.FailureDomain == "host" {
		return poolsv1.Copies(p.Spec.Workers)
	}
	return 1 << 10
}

func (c *cloudComposition) replicated(cluster poolsv1.Name, copies poolsv1.Copies) fields {
	copies = min(copies, c.mostCopies(cluster))
	return fields{"failureDomain": c.input.FailureDomain, "replicated": fields{"size": copies, "requireSafeReplicaSize": copies > 1}}
}

// composeCeph returns the connections that the ControlPlane has already, or can use now.
func (c *cloudComposition) composeCeph(clusters []poolsv1.Name) (connections []c5c3v1.StorageCluster) {
	for i, cluster := range clusters {
		troubles := len(c.troubles)
		c.copiesFit(cluster)
		connection := c5c3v1.StorageCluster{Name: commonv1.BackendName(cluster)}
		connection.Pools, connection.Filesystem = c.composePools(cluster, i == 0), c.composeFilesystem(cluster)
		connection.SecretRef = &c5c3v1.CephKeyRef{Name: commonv1.ObjectName("ceph-" + cluster), Key: "userKey"}
		c.composeClient(cluster, string(connection.SecretRef.Name))
		if len(c.troubles) == troubles || slices.ContainsFunc(c.before.Storage.Clusters, func(had c5c3v1.StorageCluster) bool { return had.Name == connection.Name }) {
			connections = append(connections, connection)
		}
	}
	return connections
}

func (c *cloudComposition) composePools(cluster poolsv1.Name, first bool) *c5c3v1.Pools {
	layout, summary := c.spec.Storage.Ceph, &c.status.CephResources
	pool := func(use string, described **cloudv1.CephResource, copies poolsv1.Copies, compression string, more fields) commonv1.CephName {
		spec := layered(c.replicated(cluster, copies), fields{"application": "rbd", "parameters": fields{"compression_mode": compression}}, more)
		c.applyRook(cluster, use, "CephBlockPool", spec, described)
		return commonv1.CephName(c.cephName(use))
	}
	// Rook leaves a quota in place unless it is set to zero.
	quota := fields{"quotas": fields{"maxSize": fmt.Sprintf("%dGi", layout.VolumePool.QuotaGB)}}
	pools := &c5c3v1.Pools{Volumes: pool(volumesUse, &summary.VolumePool, layout.VolumePool.Replication, layout.VolumePool.Compression, quota)}
	if first && c.spec.Services.Glance {
		pools.Images = pool(imagesUse, &summary.ImagePool, layout.ImagePool.Replication, layout.ImagePool.Compression, nil)
	}
	if first && c.spec.Services.Nova && layout.EphemeralPool.Enabled {
		pools.Ephemeral = pool(ephemeralUse, &summary.EphemeralPool, layout.EphemeralPool.Replication, "none", nil)
	}
	if first && layout.ObjectStore.Enabled {
		pools.Objects = pool(objectsUse, &summary.ObjectStore, layout.ObjectStore.DataPoolReplication, "none", fields{"application": "rgw"})
	}
	return pools
}

func (c *cloudComposition) composeFilesystem(cluster poolsv1.Name) *c5c3v1.Filesystem {
	if !c.wantsFilesystem() {
		return nil
	}
	wanted := c.spec.Storage.Ceph.Filesystem
	c.applyRook(cluster, filesystemUse, "CephFilesystem", fields{
		"metadataPool":               c.replicated(cluster, wanted.MetadataPoolReplication),
		"dataPools":                  []fields{layered(c.replicated(cluster, wanted.DataPoolReplication), fields{"name": "data"})},
		"metadataServer":             fields{"activeCount": 1, "activeStandby": true},
		"preserveFilesystemOnDelete": !c.deletesData(),
	}, &c.status.CephResources.Filesystem)
	return &c5c3v1.Filesystem{Name: commonv1.CephName(c.cephName(filesystemUse))}
}

// composeClient grants every pool that the cloud could have, since a running guest may use one that has been turned off.
func (c *cloudComposition) composeClient(cluster poolsv1.Name, secret string) {
	var rights []string
	for _, use := range []string{volumesUse, imagesUse, ephemeralUse, objectsUse} {
		rights = append(rights, "profile rbd pool="+c.cephName(use))
	}
	onPools := strings.Join(rights, ", ")
	if c.wantsFilesystem() {
		rights = append(rights, "allow module=volumes with vol_name="+c.cephName(filesystemUse)+" rw")
	}
	client := c.applyRook(cluster, clientUse, "CephClient", fields{
		"caps": fields{"mon": "profile rbd", "osd": onPools, "mgr": strings.Join(rights, ", ")},
		// Our images' Ceph 18 knows no other.
		"security": fields{"cephx": fields{"keyType": "aes"}},
	}, &c.status.CephResources.Client)

	if name := cephObject(cluster, "key"); c.has(name) || (client.ready && c.observed[namespaceObject].Status.AtProvider.Manifest != nil) {
		delivered := c.deliver(name, c.id()+"-ceph-"+digest(cluster, 8), fields{
			"cephClient": remoteRef(accessTo(cluster), rookNamespace, c.cephName(clientUse)),
			"copyTo":     remoteRef(c.cluster(), c.cloud.homeNamespace(), secret),
		})
		if described := c.status.CephResources.Client; delivered && described.SecretRef == "" {
			described.SecretRef = secret
		}
	}
}

// applyRook also adds the object's state to that of its like on the other clusters.
func (c *cloudComposition) applyRook(cluster poolsv1.Name, use, kind string, spec fields, described **cloudv1.CephResource) outcome {
	r := rookObject(cluster, kind, c.cephName(use), spec)
	if c.deletesData() && kind == "CephBlockPool" {
		r.annotations = map[string]string{"rook.io/force-deletion": "true"} // Or Rook keeps a pool that has an image.
	}
	seen := c.applyData(cephObject(cluster, use), r)

	state := "Creating"
	if phase, _ := explainRook(seen.live); seen.ready {
		state = "Ready"
	} else if phase == poolsv1.PhaseFailed {
		state = "Failed"
	} else if observed, _, _ := unstructured.NestedFieldNoCopy(seen.live, "status", "observedGeneration"); observed != nil {
		state = "Degraded"
	}
	*described = withWorstState(*described, r.name, state)
	limit, _, _ := unstructured.NestedString(seen.live, "spec", "quotas", "maxSize")
	if quota, err := resource.ParseQuantity(limit); err == nil {
		(*described).QuotaBytes = quota.Value()
	}
	return seen
}

func withWorstState(described *cloudv1.CephResource, name, state string) *cloudv1.CephResource {
	states := []string{"Ready", "Creating", "Degraded", "Failed"}
	if described == nil {
		described = &cloudv1.CephResource{Name: name}
	}
	if slices.Index(states, state) > slices.Index(states, described.Status) {
		described.Status = state
	}
	return described
}

func rookObject(cluster poolsv1.Name, kind, name string, spec fields) remote {
	return remote{cluster: accessTo(cluster), apiVersion: "ceph.rook.io/v1", kind: kind, namespace: rookNamespace, name: name, spec: spec, readyWhen: phaseReady, explain: explainRook}
}

func explainRook(live fields) (poolsv1.Phase, string) {
	phase, _, _ := unstructured.NestedString(live, "status", "phase")
	if message, _, _ := unstructured.NestedString(live, "status", "message"); message != "" {
		return poolsv1.PhaseProvisioning, message
	} else if phase == "Failure" {
		return poolsv1.PhaseFailed, "it has failed: see its Events and the log of Rook's operator"
	}
	return poolsv1.PhaseProvisioning, "Rook has not made it Ready"
}
