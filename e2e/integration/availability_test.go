package integration

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

func TestOnlySeveralPodsHaveABudget(t *testing.T) {
	s := newSpace(t)
	keystone, budget := s.loneKeystone(`replicas: 3`).waitReady(), s.object(steps.BudgetKind, "keystone-api")
	assert.Equal(t, "1", budget.field(".spec.maxUnavailable"))
	assert.Equal(t, s.deployment("keystone-api").field(".spec.selector"), budget.field(".spec.selector"))
	keystone.patch(`spec: {replicas: 1}`)
	budget.waitGone()
}

func TestALoneServerFoundsItsClusterOnce(t *testing.T) {
	s := newSpace(t)
	cloud, server := s.cloud(`services: {%s}`, keystoneOnly).waitReady(), s.object(mariadbKind("MariaDB"), "cloud-mariadb")
	s.object(claimKind, "storage-cloud-mariadb-0").apply(`spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`)
	const founder = ".spec.galera.recovery.forceClusterBootstrapInPod"

	cloud.patch(`spec: {infrastructure: {mariadb: {replicas: 3}}}`).waitReady()
	assert.Equal(t, "cloud-mariadb-0", server.field(founder))
	server.patchStatus(`{conditions: [{type: GaleraReady, status: "True", reason: GaleraReady, message: a, lastTransitionTime: "2020-01-01T00:00:00Z"}]}`)
	server.waitField(founder, "")
	cloud.waitReady().pass()
	assert.Equal(t, "true", server.field(founder)+server.field(".spec.galera.recovery.enabled"))

	// A person's choice, for a cluster that has lost a member's volume.
	server.patchStatus(`{conditions: []}`).patch(`spec: {galera: {recovery: {forceClusterBootstrapInPod: cloud-mariadb-2}}}`)
	cloud.pass()
	assert.Equal(t, "cloud-mariadb-2", server.field(founder))
	cloud.patch(`spec: {infrastructure: {mariadb: {replicas: 1}}}`).waitStalled("InvalidSpec", "mariadb.replicas cannot change from 3", "restore")
}

func TestAnOVNMemberGoesOnlyOnceItHasLeft(t *testing.T) {
	s := newSpace(t)
	ovn, members := s.object(ovnKind, "ovn").apply(`spec: {northbound: {replicas: 3}}`).waitReady(), s.object(steps.StatefulSetKind, "ovn-nb")
	const asked = `.metadata.annotations.c5c3\.io/leave`

	ovn.patch(`spec: {northbound: {replicas: 1}}`)
	for _, turn := range []struct{ pod, before string }{{"ovn-nb-2", "3"}, {"ovn-nb-1", "2"}} {
		pod := s.object(podKind, turn.pod).waitField(asked, "true")
		ovn.pass()
		assert.Equal(t, turn.before, members.field(".spec.replicas"))
		pod.patch(`metadata: {annotations: {%s: "64"}}`, testenv.ExitAnnotation).waitGone()
	}
	ovn.waitReady()
	assert.Empty(t, s.object(podKind, "ovn-nb-0").field(asked))
	s.object(claimKind, "data-ovn-nb-1").waitGone()
	s.object(claimKind, "data-ovn-nb-2").waitGone()
	assert.NotNil(t, s.object(claimKind, "data-ovn-nb-0").find())
}

func TestAnExistingKeystoneKeepsWhatItHas(t *testing.T) {
	s := newSpace(t)
	s.secret("sql").apply(`stringData: {host: %s, username: root, password: a-password}`, s.host("db"))
	login := s.secret("keystone").apply(`stringData: {authUrl: "https://%s", username: root, password: a-password, project: ops}`, s.host("theirs"))
	cloud := s.cloud(`deletionPolicy: Delete, infrastructure: {keystone: {secretRef: {name: keystone}}, mariadb: {secretRef: {name: sql}}},
  services: {placement: {database: {database: older}}, neutron: {enabled: false}, nova: {enabled: false}}`)
	cloud.waitStalled("SecretKeyMissing", "ca.crt")
	ca := s.secret("ca").selfSigned("theirs", patience).value("ca.crt")
	login.patch(`stringData: {ca.crt: %q}`, ca)
	cloud.waitReady()

	assert.Empty(t, s.names(keystoneKind))
	assert.Equal(t, "https://"+s.host("theirs")+"/v3", cloud.field(".status.endpoint"))
	assert.Equal(t, s.secret("cloud-ca-bundle").value("ca.crt")+ca, s.deployment("cloud-glance-api").file("api-ca.crt"))
	prefix := s.name + "_cloud_RegionOne_"
	assert.Equal(t, prefix+"glance", s.object(korcKind("User"), "cloud-glance").field(".spec.resource.name"))
	assert.Equal(t, prefix+"service", s.object(korcKind("Project"), "cloud-service").field(".spec.resource.name"))
	assert.Equal(t, theirService, s.object(korcKind("Service"), "cloud-placement").field(".spec.import.id"))
	assert.Equal(t, theirEndpoint, s.object(korcKind("Endpoint"), "cloud-placement-public").field(".spec.import.id"))
	assert.Equal(t, "managed", s.object(korcKind("Endpoint"), "cloud-placement-internal").field(".spec.managementPolicy"))
	assert.ErrorContains(t, cloud.tryApply(`spec: {}`), "cannot change between")

	cloud.delete().waitGone()
	end := s.world()
	assert.Subset(t, end.changes, []string{"drop [" + s.name + "_cloud_glance]", "lock " + prefix + "glance", "lock " + prefix + "k-orc"})
	assert.NotRegexp(t, `drop \[older|put .*placement-public`, strings.Join(end.changes, "\n"))
	assert.Contains(t, end.revoked, "cloud-placement-internal")
	assert.NotRegexp(t, `(?m)^cloud-(glance|placement|placement-public|service)$`, strings.Join(end.revoked, "\n"))
}
