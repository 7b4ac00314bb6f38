package compose

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
	cloudv1 "github.com/c5c3/c5c3/orchestrator/function/api/cloud/v1alpha1"
	poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"
)

// The composed resources of a cloud, beside those in Ceph.
const namespaceObject, planeObject, loginObject = "namespace", "controlplane", "login"

// planeName is the same for all, since each has a namespace of its own.
const planeName = "cloud"

type cloudComposition struct {
	*composition
	cloud  cloud
	spec   cloudv1.OpenStackClusterSpec
	world  world
	status cloudv1.OpenStackClusterStatus
	// before is the ControlPlane's spec from the last run.
	before c5c3v1.ControlPlaneSpec
}

// composeCloud creates nothing until every pool can be used. After that, one that cannot is left out, and the rest goes on.
func composeCloud(base *composition, w world) (status, error) {
	own, err := readCloud(base.composite)
	if err != nil {
		return nil, err
	}
	var before c5c3v1.ControlPlane
	if err := base.asked(planeObject, &before); err != nil {
		return nil, err
	}
	c := &cloudComposition{composition: base, cloud: own, spec: own.Spec, world: w, before: before.Spec}

	started := c.has(namespaceObject) || c.has(planeObject)
	if !started {
		c.await(w, own.user(), controlPlaneKind, own.user().controlPlane)
	}
	hypervisors, storage := c.usableHypervisors(), c.usableStorage()
	if !started && len(c.troubles) > 0 {
		return &c.status, nil
	}

	c.status.Namespace = own.homeNamespace()
	c.applyData(namespaceObject, c.namespace())
	connections := c.composeCeph(storage)
	var plane c5c3v1.ControlPlane
	if c.has(planeObject) || len(c.troubles) == 0 {
		if plane, err = c.composeControlPlane(hypervisors, connections); err != nil {
			return nil, err
		}
	}
	c.describe(plane, hypervisors, storage)
	return &c.status, nil
}

func (c *cloudComposition) deletesData() bool {
	return c.spec.DeletionPolicy == commonv1.DeletionPolicyDelete
}

func (c *cloudComposition) cluster() string { return accessTo(c.cloud.user().controlPlane) }

// applyData is for what outlives the claim by default, and otherwise at least the ControlPlane.
func (c *cloudComposition) applyData(name string, r remote) outcome {
	if r.deletedWithClaim = c.deletesData(); r.deletedWithClaim && c.has(planeObject) {
		c.deleteAfter(name, planeObject)
	}
	return c.apply(name, r)
}

func (c *cloudComposition) usableHypervisors() []poolsv1.Name {
	return slices.DeleteFunc(slices.Clone(c.spec.HypervisorClusters), func(name poolsv1.Name) bool {
		inUse := slices.Contains(c.before.Compute.HypervisorClusters, commonv1.PoolName(name))
		return !inUse && !c.await(c.world, c.cloud.user(), hypervisorKind, name)
	})
}

// usableStorage starts with the cluster that has the images.
func (c *cloudComposition) usableStorage() []poolsv1.Name {
	names := slices.Clone(c.spec.StorageClusters)
	if clusters := c.before.Storage.Clusters; len(clusters) > 0 {
		first := poolsv1.Name(clusters[0].Name)
		if !slices.Contains(names, first) {
			c.report(poolsv1.PhaseFailed, "DataAtRisk", "StorageCluster %s has the cloud's images and its servers' disks: put it back into spec.storageClusters", first)
		}
		names = append([]poolsv1.Name{first}, slices.DeleteFunc(names, func(name poolsv1.Name) bool { return name == first })...)
	}
	return slices.DeleteFunc(names, func(name poolsv1.Name) bool {
		return !c.has(cephObject(name, clientUse)) && (!c.await(c.world, c.cloud.user(), storageKind, name) || !c.copiesFit(name))
	})
}

func (c *cloudComposition) namespace() remote {
	return remote{
		cluster: c.cluster(), apiVersion: "v1", kind: "Namespace", name: c.cloud.homeNamespace(), readyWhen: `object.status.phase == "Active"`,
		labels: map[string]string{
			"pod-security.kubernetes.io/enforce": "restricted", "c5c3.io/openstack-cluster": "true", "c5c3.io/claim-namespace": c.claim.namespace, "c5c3.io/claim-name": c.name,
		},
	}
}

// composeControlPlane returns it as it was last seen.
func (c *cloudComposition) composeControlPlane(hypervisors []poolsv1.Name, storage []c5c3v1.StorageCluster) (live c5c3v1.ControlPlane, err error) {
	seen := c.apply(planeObject, remote{
		cluster: c.cluster(), apiVersion: cloudVersion, kind: "ControlPlane", namespace: c.cloud.homeNamespace(), name: planeName,
		spec: c.planeSpec(hypervisors, storage), readyWhen: conditionReady, explain: explainOurs,
		deletedWithClaim: true, // Its own policy keeps the data.
	})
	if err := convert(seen.live, &live); err != nil {
		return live, err
	}
	// A ControlPlane is Ready without hypervisors, but that is not what was ordered.
	if pools := conditionOf(live.Status.Conditions, commonv1.ConditionPoolsReady); seen.ready && c.spec.Services.Nova && pools.Status != metav1.ConditionTrue {
		c.report(poolsv1.PhaseProvisioning, cmp.Or(pools.Reason, "ChildNotReady"), "the cloud's hypervisors: %s", pools.Message)
	}
	if ignored := conditionOf(live.Status.Conditions, commonv1.ConditionFieldsIgnored); ignored.Status == metav1.ConditionTrue {
		c.note = ignored.Message
	}
	if seen.ready || c.has(loginObject) {
		c.fetchLogin()
	}
	return live, nil
}

// fetchLogin has the administrator's clouds.yaml go from Secret to Secret. The Object only looks at the namespace.
func (c *cloudComposition) fetchLogin() {
	keys := []string{"clouds.yaml"}
	if c.spec.TLS.Enabled {
		keys = append(keys, "cacert")
	}
	var details []fields
	for _, key := range keys {
		details = append(details, fields{
			"apiVersion": "v1", "kind": "Secret", "namespace": c.cloud.homeNamespace(), "name": planeName + "-admin-clouds",
			"fieldPath": "data[" + key + "]", "toConnectionSecretKey": key,
		})
	}
	c.add(loginObject, objectKind, c.objectName(loginObject), fields{
		"providerConfigRef": fields{"name": c.cluster()}, "managementPolicies": []string{"Observe"}, deletionPolicy: orphan,
		"forProvider":       fields{"manifest": fields{"apiVersion": "v1", "kind": "Namespace", "metadata": fields{"name": c.cloud.homeNamespace()}}},
		"connectionDetails": details, "writeConnectionSecretToRef": fields{"namespace": homeNamespace, "name": c.objectName(loginObject)},
	})
	if c.login = c.observed[loginObject].connection; len(c.login[keys[0]]) == 0 {
		c.report(poolsv1.PhaseProvisioning, "ChildNotReady", "the administrator's clouds.yaml has not been fetched yet")
	}
}

func (c *cloudComposition) describe(plane c5c3v1.ControlPlane, hypervisors, storage []poolsv1.Name) {
	c.status.Endpoints = map[string]string{}
	for _, service := range plane.Status.Services {
		if address := cmp.Or(service.PublicEndpoint, service.Endpoint); address != "" {
			c.status.Endpoints[service.Name] = address
		}
	}
	if address := cmp.Or(plane.Status.PublicEndpoint, plane.Status.Endpoint); address != "" {
		c.status.Endpoints["keystone"] = address // With its version, as clients need it.
	}

	// A pool that has left the claim is in use until the cloud has let go of it.
	nodes := map[poolsv1.Name]int{}
	for _, held := range plane.Status.Pools {
		nodes[poolsv1.Name(held.Name)] = held.Nodes
		hypervisors = append(hypervisors, poolsv1.Name(held.Name))
	}
	for _, name := range slices.Concat(plane.Spec.Compute.HypervisorClusters, c.before.Compute.HypervisorClusters) {
		hypervisors = append(hypervisors, poolsv1.Name(name))
	}
	for _, cluster := range plane.Spec.Storage.Clusters {
		storage = append(storage, poolsv1.Name(cluster.Name))
	}
	consumed := &c.status.ConsumedPools
	for _, name := range slices.Compact(slices.Sorted(slices.Values(hypervisors))) {
		p, _ := c.world.pool(name)
		consumed.Hypervisor = append(consumed.Hypervisor, cloudv1.ConsumedHypervisors{ConsumedPool: cloudv1.ConsumedPool{Name: name, Status: p.progress.Phase}, NodeCount: nodes[name]})
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(storage))) {
		p, _ := c.world.pool(name)
		consumed.Storage = append(consumed.Storage, cloudv1.ConsumedStorage{
			ConsumedPool: cloudv1.ConsumedPool{Name: name, Status: p.progress.Phase}, AvailableCapacity: p.Status.Capacity.Available,
		})
	}
}
