package integration

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// currentCRDs may hold the CRDs of the upstream operators' latest releases.
const currentCRDs = "../../../shared/upstream-crds/"

func TestPinnedUpstreamCRDs(t *testing.T) {
	crds, err := pinnedCRDs()
	require.NoError(t, err)
	convergeOnLateCRDs(t, crds)
}

func TestCurrentUpstreamCRDs(t *testing.T) {
	if _, err := os.Stat(currentCRDs); err != nil {
		t.Skip("there is no folder of current CRDs")
	}
	fresh := convergeOnLateCRDs(t, crdFiles(map[string]string{
		"k8s.mariadb.com":       currentCRDs + "mariadb-operator",
		"rabbitmq.com":          currentCRDs + "rabbitmq-cluster-operator",
		"openstack.k-orc.cloud": currentCRDs + "k-orc",
	}))
	require.NoError(t, fresh.InstallCRDs(currentCRDs+"rook", currentCRDs+"valkey-operator", currentCRDs+"external-secrets"))
	pushAndRestore(fresh.space(t))
	provisionThroughRook(fresh.space(t))
	provisionValkey(fresh.space(t))
}

// convergeOnLateCRDs sets every field that reaches an upstream object. Server-side apply refuses any field that a CRD lacks.
func convergeOnLateCRDs(t *testing.T, crds []string) *site {
	t.Parallel()
	fresh, err := startSite()
	t.Cleanup(func() { assert.NoError(t, fresh.Stop()) })
	require.NoError(t, err)

	const store = `{replicas: 3, storageSize: 20Gi, storageClass: fast, image: "example.com/store:1", priorityClassName: high,
    nodeSelector: {disk: ssd}, tolerations: [{key: stores, operator: Exists}], resources: {requests: {cpu: 500m}, limits: {memory: 2Gi}}}`
	s := fresh.space(t)
	cloud := s.cloud(`infrastructure: {mariadb: %s, rabbitmq: %s}, korc: {bootstrapResources: [domains, projects, roles, users]}`, store, store)
	cloud.waitStalled("CRDMissing", "cert-manager", "spec.global.tls.enabled")
	s.namesTheHelmRelease()
	require.NoError(t, fresh.startCertManager())
	cloud.waitStalled("CRDMissing", "MariaDB in k8s.mariadb.com", "RabbitmqCluster in rabbitmq.com")

	require.NoError(t, fresh.InstallCRDs(crds...))
	require.NoError(t, fresh.simulateUpstream())
	cloud.waitReady()

	for _, kind := range upstreamKinds {
		assert.NotEmpty(t, s.names(kind), kind.Kind)
	}
	assert.Contains(t, s.deployment("cloud-nova-api").file("nova.conf"), s.host("cloud-rabbitmq-server-2.cloud-rabbitmq-nodes"))

	cloud.patch(`spec: {infrastructure: {mariadb: {maxScale: {enabled: true, replicas: 3, image: "example.com/maxscale:1"}}}}`).waitReady()
	assert.Equal(t, "cloud-mariadb", s.object(maxScaleKind, "cloud-maxscale").field(".spec.mariaDbRef.name"))
	assert.Equal(t, "cloud-maxscale", s.object(mariadbKind("MariaDB"), "cloud-mariadb").field(".spec.maxScaleRef.name"))
	assert.Equal(t, s.host("cloud-maxscale"), s.secret("cloud-nova-database").value("host"))
	return fresh
}
