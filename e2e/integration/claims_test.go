package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/flux/tree"
	"github.com/c5c3/c5c3/lib-common/ceph"
)

// moreClaimsVariable may hold a pattern of pages with further claims in their YAML blocks.
const moreClaimsVariable = "C5C3_CLAIM_PAGES"

func (x *crossplane) pool(kind schema.GroupVersionKind, name, spec string) handle {
	return x.in("infrastructure").object(kind, name).apply(`spec: {%s}`, spec)
}

// region makes its control-plane cluster, and the pools hv-<name> and st-<name>.
func (x *crossplane) region(name string) (hypervisors, storage handle) {
	x.pool(controlPlaneClaim, name+"-control-plane", "region: "+name)
	hypervisors, storage = x.pool(hypervisorClaim, "hv-"+name, "region: "+name), x.pool(storageClaim, "st-"+name, "region: "+name)
	return x.await(hypervisors, "Ready"), x.await(storage, "Ready")
}

func (x *crossplane) order(tenant, name, more string) handle {
	return x.in(tenant).object(cloudClaim, name).apply(`spec: {region: eu, size: small, hypervisorClusters: [hv-eu], storageClusters: [st-eu]}`).patch(`spec: {%s}`, more)
}

func (x *crossplane) planeOf(claim handle) handle {
	return space{x.site, x.t, claim.field(".status.namespace")}.object(controlPlaneKind, "cloud")
}

func (x *crossplane) inCeph(claim handle, kind, resource string) handle {
	name := claim.field(".status.cephResources." + resource + ".name")
	require.NotEmpty(x.t, name, resource)
	return x.provider.rook().object(ceph.RookKind(kind), name)
}

// within has failures name the subtest.
func (x *crossplane) within(t *testing.T, name string, test func(t *testing.T)) {
	t.Run(name, func(inner *testing.T) {
		x.reportTo(inner)
		defer x.reportTo(t)
		test(inner)
	})
}

func (x *crossplane) reportTo(t *testing.T) {
	x.t, x.provider.t = t, t
	for _, c := range x.composites {
		c.t, c.claim.t = t, t
		for name, resource := range c.resources {
			resource.t = t
			c.resources[name] = resource
		}
	}
}

func TestAClaimBecomesACloud(t *testing.T) {
	t.Parallel()
	pools := bareSite(t) // It stops last, since the operators watch it.
	upstream, err := pinnedCRDs()
	require.NoError(t, err)
	s, err := startSite(append(upstream, "testdata/schemaless-crds.yaml")...)
	t.Cleanup(func() { assert.NoError(t, s.Stop()) })
	require.NoError(t, err)
	x := newCrossplane(t, s, pools, "")
	x.provider.reports["ControlPlane"], x.provider.reports["HypervisorPool"] = "", ""
	x.object(compositionKind, "openstackcluster-development").patch(`spec: {pipeline: [{step: compose, functionRef: {name: c5c3-function},
  input: {apiVersion: function.c5c3.io/v1alpha1, kind: Input, controlPlane: {compute: {access: {type: ClusterIP}}}}}]}`)
	hypervisors, _ := x.region("eu")
	assert.Equal(t, "1", hypervisors.field(".status.nodeCount"))

	claim := x.order("tenant", "all", `compositionRef: {name: openstackcluster-development}, storage: {ceph: {objectStore: {enabled: true}}},
  services: {octavia: true, manila: true, horizon: true, barbican: true, heat: true, designate: true, magnum: true}`)
	x.await(claim, "Provisioning")
	plane := x.planeOf(claim)
	plane.change(func(w *world) { w.compute.hosts[x.provider.pools.names(nodeKind)[0]] = &computeHost{cell: "cell1"} })
	x.await(claim, "Ready")

	plane.waitReady()
	assert.Equal(t, plane.field(".status.endpoint"), claim.field(".status.endpoints.keystone"))
	assert.Contains(t, claim.field(".status.endpoints.nova"), plane.name)
	assert.Equal(t, "hv-eu Ready 1", claim.field(".status.consumedPools.hypervisor[0]['name','status','nodeCount']"))
	assert.Equal(t, "st-eu Ready 7Gi", claim.field(".status.consumedPools.storage[0]['name','status','availableCapacity']"))
	assert.Equal(t, plane.secret("cloud-admin-clouds").value("clouds.yaml"), string(x.of(claim).login["clouds.yaml"]))
	assert.NotContains(t, fmt.Sprint(x.list(objectKind)), cephKey)

	volume, user := plane.deployment("cloud-cinder-volume-st-eu"), claim.field(".status.cephResources.client.name")
	x.provider.rook().key(user, otherCephKey)
	x.provider.rook().monitors("c=10.0.0.3:6789")
	x.until(func() (bool, string) {
		files := volume.cephFile("st-eu.conf") + volume.cephFile("st-eu.client."+user+".keyring")
		return strings.Contains(files, "10.0.0.3:6789") && strings.Contains(files, otherCephKey), files
	})

	plane.change(func(w *world) { w.databaseDown = true })
	plane.object(keystoneKind, "cloud-keystone").poke()
	x.await(claim, "Degraded", "ControlPlane cloud")
}

// composeExamples takes those of flux/ and of the manual.
func (x *crossplane) composeExamples(t *testing.T) {
	var claims []*unstructured.Unstructured
	for _, step := range x.management.steps {
		claims = append(claims, step.Objects...)
	}
	pages, err := filepath.Glob(os.Getenv(moreClaimsVariable))
	require.NoError(t, err)
	for _, page := range append(pages, "../../docs/claims.md") {
		content, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(content, -1) {
			if regexp.MustCompile(`(?m)^kind: \w+Cluster$`).Match(block[1]) {
				objects, err := tree.Decode(block[1])
				require.NoError(t, err)
				claims = append(claims, objects...)
			}
		}
	}
	x.pool(storageClaim, "st-pool-encrypted", "region: eu-de-1")

	var applied []handle
	for _, claim := range claims {
		if slices.Contains(claimKinds, claim.GroupVersionKind()) {
			applied = append(applied, x.in(claim.GetNamespace()).object(claim.GroupVersionKind(), claim.GetName()))
			require.NoError(t, applyWith(t, x.Client, claim, "test"), claim.GetName())
		}
	}
	require.GreaterOrEqual(t, len(applied), 11)
	x.until(func() (bool, string) {
		x.round()
		for _, claim := range applied {
			if ready, state := claim.isIn("Ready"); !ready {
				return false, state
			}
		}
		return true, ""
	})
	for _, composition := range x.list(compositionKind) {
		kind := strings.TrimPrefix(tree.Text(&composition, "spec", "compositeTypeRef", "kind"), "X")
		claim := applied[slices.IndexFunc(applied, func(h handle) bool { return h.kind.Kind == kind })]
		claim.patch(`spec: {compositionRef: {name: %s}}`, composition.GetName())
		x.until(func() (bool, string) {
			x.compose(x.bind(claim.find()))
			return claim.isIn("Ready")
		})
	}
}

// TestClaims speaks as Crossplane 1.20, with its CRDs. No cloud runs: each ControlPlane is accepted, and reported Ready.
func TestClaims(t *testing.T) {
	t.Parallel()
	x := newCrossplane(t, bareSite(t), bareSite(t), oldCrossplane)
	hypervisors, storage := x.region("eu")

	x.within(t, "every field takes effect", func(t *testing.T) {
		x.pool(storageClaim, "st-second", "region: eu")
		claim := x.await(x.order("a", "fields", `size: xlarge, storageClusters: [st-eu, st-second], services: {manila: true}, cortex: {pipelines: [nova]},
  tls: {issuerRef: public}, network: {externalNetwork: outside, mtu: 9000}, storage: {ceph: {volumePool: {replication: 1, compression: passive, quotaGB: 2},
  imagePool: {replication: 4}, ephemeralPool: {enabled: false}, filesystem: {dataPoolReplication: 2}, objectStore: {enabled: true, dataPoolReplication: 5}}}`), "Ready")
		plane, volumes := x.planeOf(claim), x.inCeph(claim, "CephBlockPool", "volumePool")
		for path, want := range map[string]string{
			".infrastructure.mariadb['replicas','storageSize']": "5 100Gi", ".services.nova.api.replicas": "7", ".compute.maxNodesPerPool": "100",
			".global.region": "eu", ".global.tls.issuerRef['name','kind']": "public ClusterIssuer", ".global.expose.domain": "fields.a.eu.cloud.example",
			".network['externalNetwork','mtu']": "outside 9000", ".services['manila','octavia','swift'].enabled": "true false true",
			".cortex.pipelines['nova','cinder'].enabled": "true false", ".storage.clusters[*].name": "st-eu st-second",
			".storage.clusters[*].pools.volumes": volumes.id + " " + volumes.id, ".storage.clusters[*].pools.ephemeral": "",
		} {
			assert.Equal(t, want, plane.field(".spec"+path), path)
		}
		assert.Equal(t, "1 false", volumes.field(".spec.replicated['size','requireSafeReplicaSize']"))
		assert.Equal(t, "passive", volumes.field(".spec.parameters.compression_mode"))
		assert.Equal(t, "2147483648", claim.field(".status.cephResources.volumePool.quotaBytes"))
		assert.Equal(t, "4", x.inCeph(claim, "CephBlockPool", "imagePool").field(".spec.replicated.size"))
		assert.Equal(t, "5", x.inCeph(claim, "CephBlockPool", "objectStore").field(".spec.replicated.size"))
		filesystem := x.inCeph(claim, "CephFilesystem", "filesystem")
		assert.Equal(t, "2", filesystem.field(".spec.dataPools[0].replicated.size"))
		user := x.inCeph(claim, "CephClient", "client")
		assert.Contains(t, user.field(".spec.caps.osd"), "profile rbd pool="+volumes.id)
		assert.Contains(t, user.field(".spec.caps.mgr"), "vol_name="+filesystem.id)
		assert.Equal(t, "cluster-st-second", x.of(claim).resources["st-second-volumes"].field(".spec.providerConfigRef.name"))
		assert.Equal(t, cephKey, plane.secret("ceph-st-second").value("userKey"))

		x.await(claim.patch(`spec: {size: small, services: {nova: false, manila: false}}`), "Ready")
		assert.Equal(t, "5 1", plane.field(".spec.infrastructure.mariadb.replicas")+" "+plane.field(".spec.services.keystone.replicas"))
		assert.Equal(t, "false", plane.field(".spec.services.nova.enabled"))
		x.await(claim.patch(`spec: {storageClusters: [st-second]}`), "Failed", "st-eu has the cloud's images")
		x.remove(claim)
		assert.NotNil(t, filesystem.find(), "a file system that was turned off")
	})

	x.within(t, "two tenants use one name", func(t *testing.T) {
		long := strings.Repeat("n", 61)
		first, second := x.order("a", "b-"+long, ""), x.order("a-b", long, "")
		x.await(first, "Ready")
		x.await(second, "Ready")
		for _, path := range []string{".status.namespace", ".status.cephResources.volumePool.name", ".status.cephResources.client.name"} {
			assert.NotEqual(t, first.field(path), second.field(path), path)
		}
		x.remove(first)
		x.remove(second)
	})

	x.within(t, "a pool that cannot be used is named", func(t *testing.T) {
		x.pool(storageClaim, "st-far", "region: us")
		x.pool(storageClaim, "st-private", "region: eu, tenants: [b]")
		x.pool(storageClaim, "st-small", "region: eu, workers: 2, ceph: {replicationFactor: 2}")
		claim := x.order("a", "lost", "")
		for pool, message := range map[string]string{
			"st-none": "there is no StorageCluster named st-none", "st-far": "is in the region us, and this claim in eu",
			"st-private": "not open to namespace a", "hv-eu": "is a HypervisorCluster", "st-small": "asks for 3 copies",
		} {
			x.await(claim.patch(`spec: {storageClusters: [%s]}`, pool), "Failed", message)
			assert.Empty(t, x.of(claim).resources)
		}
		x.remove(claim)
		for _, name := range []string{"st-far", "st-private", "st-small"} {
			x.round()
			x.remove(x.in("infrastructure").object(storageClaim, name))
		}
		twin := x.await(x.in("other").object(storageClaim, "twin").apply(`spec: {region: eu, name: hv-eu}`), "Failed", "has the name hv-eu")
		x.remove(twin)
	})

	x.within(t, "a dedicated pool takes one cloud, and stays while it is used", func(t *testing.T) {
		pool := x.pool(hypervisorClaim, "hv-own", `region: eu, labels: {dedicated: "true"}`)
		first := x.await(x.order("a", "first", "hypervisorClusters: [hv-own]"), "Ready")
		second := x.await(x.order("b", "second", "hypervisorClusters: [hv-own]"), "Failed", "dedicated")
		assert.NotContains(t, second.field(".status.message"), "first")
		assert.Equal(t, first.field(".status.namespace"), x.object(poolKind, "hv-own").field(".spec.namespaces[*]"))
		for _, used := range []handle{pool, storage, x.of(pool).handle, pool.object(controlPlaneClaim, "eu-control-plane")} {
			assert.ErrorContains(t, x.Client.Delete(t.Context(), used.named(), client.DryRunAll), "in use by", used.id)
		}

		x.remove(first)
		x.remove(x.await(second, "Ready"))
		x.round()
		shoot := space{x.site, t, "garden-c5c3"}.object(shootKind, pool.field(".status.clusterName"))
		x.remove(pool)
		assert.NotNil(t, shoot.find(), "the Shoot of a deleted claim")
		assert.Nil(t, x.object(poolKind, "hv-own").find())
	})

	x.within(t, "data outlives a claim unless it says otherwise", func(t *testing.T) {
		claim := x.await(x.order("a", "data", ""), "Ready")
		plane, volumes := x.planeOf(claim), x.inCeph(claim, "CephBlockPool", "volumePool")
		assert.Equal(t, "Retain", plane.field(".spec.deletionPolicy"))
		x.remove(claim)
		assert.Nil(t, plane.find())
		assert.NotNil(t, volumes.find())
		assert.Equal(t, "Active", x.object(namespaceKind, plane.name).field(".status.phase"))

		x.await(x.order("a", "data", "deletionPolicy: Delete"), "Ready")
		x.round()
		assert.Equal(t, "Delete", plane.field(".spec.deletionPolicy"))
		x.provider.deleted = nil
		x.remove(claim)
		assert.Equal(t, []string{"ControlPlane", "CephBlockPool"}, slices.Compact(slices.DeleteFunc(x.provider.deleted, func(kind string) bool {
			return kind != "ControlPlane" && kind != "CephBlockPool"
		})))
		assert.Nil(t, volumes.find())
		assert.Nil(t, x.object(namespaceKind, plane.name).find())
	})

	x.within(t, "a pool reports its Shoot and its Ceph", func(t *testing.T) {
		assert.Equal(t, "10Gi 7Gi 3Gi", storage.field(".status.capacity['total','available','used']"))
		shoot := "Shoot/" + hypervisors.field(".status.clusterName")
		x.provider.reports[shoot] = `{lastOperation: {state: Failed, description: no machine is free}}`
		x.await(hypervisors, "Failed", "no machine is free")
		delete(x.provider.reports, shoot)
		x.await(hypervisors, "Ready")
	})

	x.within(t, "an earlier generation's readiness does not count", func(t *testing.T) {
		x.provider.reports["HypervisorPool"] = strings.Replace(readyReport, "$generation", "0", 1)
		x.await(hypervisors, "Degraded", "has not reported on the last change")
		x.provider.reports["HypervisorPool"] = readyReport
		x.await(hypervisors, "Ready")
	})

	x.within(t, "a kubeconfig is renewed, and outlives Gardener", func(t *testing.T) {
		x.provider.lifetime.Store(6)
		secret, copied := x.provider.home().secret("cluster-hv-eu"), space{x.site, t, "c5c3-system"}.secret("cluster-hv-eu")
		secret.delete()
		for range 3 {
			before := copied.value("kubeconfig")
			x.until(func() (bool, string) { return copied.value("kubeconfig") != before, "the kubeconfig stays" })
		}
		x.provider.gardenDown.Store(true)
		x.await(hypervisors, "Degraded", "asking Gardener")
		assert.Equal(t, secret.value("kubeconfig"), copied.value("kubeconfig"))
		x.provider.lifetime.Store(3600)
		x.provider.gardenDown.Store(false)
		x.provider.home().object(deliveryKind, secret.id).poke()
		x.await(hypervisors, "Ready")
	})

	x.within(t, "a bad claim is refused", func(t *testing.T) {
		claim := x.order("a", "bad", "")
		const valid = "size: small, hypervisorClusters: [hv-eu], storageClusters: [st-eu], "
		for spec, cause := range map[string]string{
			"region: us": "region cannot change", "region: eu, controlPlaneCluster: other": "controlPlaneCluster cannot change",
			"region: eu, services: {neutron: false}": "nova needs neutron", "region: eu, services: {zun: true}": "zun",
		} {
			assert.ErrorContains(t, claim.tryApply("spec: {"+valid+spec+"}"), cause)
		}
		assert.ErrorContains(t, storage.tryApply("spec: {region: eu, workers: 4}"), "cannot shrink")
	})

	t.Run("a tenant orders only its own clouds", x.management.confineTenants)
}
