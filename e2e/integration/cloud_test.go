package integration

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// TestAWholeCloud is not parallel, since it restarts the operators.
func TestAWholeCloud(t *testing.T) {
	s := shared.space(t)
	cloud := s.cloud(`network: {externalNetwork: public, subnet: {cidr: 198.51.100.0/24}}, global: {region: north}`).waitReady()
	for _, test := range []struct {
		name string
		run  func(*testing.T, space, handle)
	}{
		{"sums up its services", sumsUpItsServices},
		{"is wired", isWired},
		{"is created in dependency order", isCreatedInOrder},
		{"keeps secret values in Secrets", keepsSecretsSecret},
		{"causes no write when settled, or when its operators restart", isQuiet},
		{"is deleted in reverse order, and comes back with its data", comesBack},
	} {
		t.Run(test.name, func(t *testing.T) {
			s.t, cloud.t = t, t
			test.run(t, s, cloud)
		})
	}
}

func sumsUpItsServices(t *testing.T, s space, cloud handle) {
	assert.Equal(t, "6/6", cloud.field(".status.readyServices"))
	assert.Equal(t, "https://"+s.host("cloud-keystone")+":5000/v3", cloud.field(".status.endpoint"))
	assert.Equal(t, "2025.1", cloud.field(`.status.services[?(@.name=="nova")].release`))
	assert.NotContains(t, cloud.field(".status.conditions[*].status"), "False")
	assert.Equal(t, "1", s.object(novaKind, "cloud-nova").field(".status.cells[0].computeNodes"))
}

func isWired(t *testing.T, s space, _ handle) {
	changes := s.world().changes
	assert.Contains(t, changes, "network public on physnet1 with 198.51.100.0/24")
	assert.Contains(t, changes, "put endpoint-cloud-nova-internal in north")
	assert.Contains(t, changes, "grant nova-compute [role-cloud-admin role-cloud-service]")
	assert.Equal(t, "br-ex", s.object(ovnKind, "cloud-ovn").field(`.spec.bridgeMappings[?(@.physicalNetwork=="physnet1")].bridge`))
	assert.Contains(t, s.secret("cloud-admin-clouds").value("clouds.yaml"), s.secret("cloud-admin-password").value("password"))

	credentials := s.list(korcKind("ApplicationCredential"))
	assert.Len(t, credentials, 5)
	for _, credential := range credentials {
		live := s.object(credential.GroupVersionKind(), credential.GetName())
		assert.Equal(t, live.field(".spec.resource.userRef")+"-clouds", live.field(".spec.cloudCredentialsRef.secretName"), "only its own user may create it")
	}

	nova, compute := s.deployment("cloud-nova-api").file("nova.conf"), s.agents().object(steps.DaemonSetKind, "cloud-nova-compute").file("nova.conf")
	novaLogin := s.secret("cloud-nova-app-credential").value("secret")
	assert.Contains(t, nova, "application_credential_secret = "+novaLogin)
	assert.Contains(t, nova, "@"+s.host("cloud-rabbitmq")+":5671/nova\n")
	assert.Contains(t, compute, s.secret("cloud-nova-compute-app-credential").value("secret"))
	assert.NotContains(t, compute, novaLogin)
	assert.NotContains(t, compute, "mysql")

	shared := "metadata_proxy_shared_secret = " + s.secret("cloud-metadata-secret").value("password") + "\n"
	assert.Contains(t, nova, shared)
	assert.Contains(t, s.agents().object(steps.DaemonSetKind, "cloud-neutron-metadata-agent").file("neutron.conf"), shared)
}

// assertOrder checks that the first request of each kind came in this order.
func assertOrder(t *testing.T, requests []string, want ...string) {
	t.Helper()
	var positions []int
	for _, request := range want {
		positions = append(positions, slices.Index(requests, request))
	}
	assert.True(t, positions[0] >= 0 && slices.IsSorted(positions), "%q are at %d", want, positions)
}

func isCreatedInOrder(t *testing.T, s space, _ handle) {
	writes := s.writes(0)
	assertOrder(t, writes, "PATCH mariadbs/cloud-mariadb", "PATCH grants/cloud-keystone", "PATCH keystones/cloud-keystone",
		"PATCH deployments/cloud-keystone-api", "PATCH projects/cloud-service", "PATCH placements/cloud-placement",
		"PATCH deployments/cloud-placement-api", "PATCH deployments/cloud-nova-conductor", "PATCH daemonsets/cloud-nova-compute")
	assertOrder(t, writes, "PATCH deployments/cloud-glance-api", "PATCH deployments/cloud-nova-conductor", "PATCH deployments/cloud-nova-api")
	assertOrder(t, writes, "PATCH projects/cloud-service", "PATCH novas/cloud-nova")
	// OVN needs nothing, so it waits for nothing.
	assertOrder(t, writes, "PATCH ovnclusters/cloud-ovn", "PATCH deployments/cloud-keystone-api")
}

// generatedSecrets maps each generated password and key to its Secret's name.
func (s space) generatedSecrets() map[string]string {
	values := map[string]string{}
	for _, secret := range s.list(steps.SecretKind) {
		if name := secret.GetName(); secret.GetLabels()["c5c3.io/service"] != "" || strings.HasSuffix(name, "-keys") {
			data, _, _ := unstructured.NestedStringMap(secret.Object, "data")
			for key, encoded := range data {
				if _, isTLS := data["ca.crt"]; isTLS && (name != "cloud-ca" || key != "tls.key") {
					continue // The CA's key can make them all again.
				}
				value, err := base64.StdEncoding.DecodeString(encoded)
				require.NoError(s.t, err)
				values[string(value)] = name
			}
		}
	}
	return values
}

func keepsSecretsSecret(t *testing.T, s space, _ handle) {
	kinds := append([]schema.GroupVersionKind{controlPlaneKind, podKind, testenv.Kind("v1", "ConfigMap"), testenv.Kind("v1", "Event")}, upstreamKinds...)
	for _, service := range catalog.All() {
		kinds = append(kinds, service.GroupVersionKind())
	}
	secrets := s.generatedSecrets()
	require.Greater(t, len(secrets), 20)
	for _, kind := range kinds {
		text, err := json.Marshal(append(s.list(kind), s.agents().list(kind)...))
		require.NoError(t, err)
		for value, name := range secrets {
			assert.NotContains(t, string(text), value, "a %s holds the value of %s", kind.Kind, name)
		}
	}
}

func isQuiet(t *testing.T, s space, _ handle) {
	s.assertQuiet(func() {
		for range 10 {
			s.passOverAll()
		}
		require.NoError(t, s.restartOperators())
	})
}

func (s space) passOverAll() {
	s.object(controlPlaneKind, "cloud").pass()
	for _, service := range catalog.All() {
		for _, name := range s.names(service.GroupVersionKind()) {
			s.object(service.GroupVersionKind(), name).pass()
		}
	}
}

// assertQuiet checks that nothing is written while a settled cloud is disturbed, or in a pass after that.
func (s space) assertQuiet(disturb func()) {
	s.passOverAll()
	before := s.world()
	disturb()
	s.passOverAll()
	assert.Empty(s.t, s.writes(len(before.requests)))
	assert.Equal(s.t, before.changes, s.world().changes)
}

func comesBack(t *testing.T, s space, cloud handle) {
	secrets, from := s.generatedSecrets(), len(s.world().requests)
	kept := map[string]handle{}
	for _, data := range []handle{
		s.object(mariadbKind("MariaDB"), "cloud-mariadb"), s.object(claimKind, "cloud-glance-images"), s.object(claimKind, "data-cloud-ovn-nb-0"),
	} {
		kept[data.field(".metadata.uid")] = data
	}
	assert.Equal(t, "Skip", s.object(mariadbKind("Database"), "cloud-nova-api").field(".spec.cleanupPolicy"))
	assert.Equal(t, "detach", s.object(korcKind("User"), "cloud-nova").field(".spec.managedOptions.onDelete"))
	assert.Equal(t, "detach", s.object(korcKind("Project"), "cloud-service").field(".spec.managedOptions.onDelete"))

	cloud.delete().waitGone()
	assertOrder(t, s.writes(from), "DELETE novas/cloud-nova", "DELETE neutrons/cloud-neutron", "DELETE endpoints/cloud-nova-public", "DELETE keystones/cloud-keystone")
	s.object(namespaceKind, s.agents().name).waitGone()
	s.until(func() (bool, string) {
		left := slices.Concat(s.names(steps.DeploymentKind), s.names(steps.StatefulSetKind), s.names(rabbitmqKind), s.names(mariadbKind("User")))
		return len(left) == 0, fmt.Sprint("left behind: ", left)
	})

	s.cloud(``).waitReady()
	assert.Equal(t, secrets, s.generatedSecrets())
	for uid, data := range kept {
		assert.Equal(t, uid, data.field(".metadata.uid"), data.id)
	}
}

func TestGaleraHasOneWriterAndRoomForEveryConnection(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`infrastructure: {mariadb: {replicas: 3}}, services: {keystone: {replicas: 3, workers: 4}, %s}`, keystoneOnly).waitReady()
	server, user := s.object(mariadbKind("MariaDB"), "cloud-mariadb"), s.object(mariadbKind("User"), "cloud-keystone")
	assert.Equal(t, "true", server.field(".spec.galera.enabled"))
	assert.Equal(t, s.host("cloud-mariadb-primary"), s.secret("cloud-keystone-database").value("host"))

	limits := func() (forUser, forServer int) {
		forUser, err := strconv.Atoi(user.field(".spec.maxUserConnections"))
		require.NoError(t, err)
		_, err = fmt.Sscanf(server.field(".spec.myCnf"), "[mariadb]\nmax_connections=%d", &forServer)
		require.NoError(t, err)
		return forUser, forServer
	}
	const perProcess, oldAndNew = 5 + 10, 2
	forUser, forServer := limits()
	assert.GreaterOrEqual(t, forUser, oldAndNew*3*4*perProcess)
	assert.Greater(t, forServer, forUser)

	cloud.patch(`spec: {services: {keystone: {workers: 64}}}`).waitReady().pass()
	forUser, forServer = limits()
	assert.GreaterOrEqual(t, forUser, oldAndNew*3*64*perProcess)
	assert.Greater(t, forServer, forUser)

	cloud.patch(`spec: {services: {keystone: {workers: 1}}}`).waitReady().pass()
	_, unchanged := limits()
	assert.Equal(t, forServer, unchanged, "a lower limit would restart the server for nothing")
}

func TestAnEmptiedMariaDBIsReportedAndNotBootstrappedOver(t *testing.T) {
	s := newSpace(t)
	cloud, keystone := s.cloud(`services: {%s}`, keystoneOnly).waitReady(), s.object(keystoneKind, "cloud-keystone")
	assert.Empty(t, s.names(rabbitmqKind), "a broker that nothing uses")
	from := len(s.world().requests)

	s.change(func(w *world) { w.databaseEmpty = true })
	cloud.poke().waitStalled("DataLost", "database keystone")
	keystone.poke().waitStalled("DataLost")

	// A new resource would have no memory of the schema.
	keystone.delete().waitGone()
	cloud.pass()
	assert.Nil(t, keystone.find())
	assert.NotContains(t, s.writes(from), "POST jobs")

	s.change(func(w *world) { w.databaseEmpty = false })
	cloud.poke().waitReady()
}

func TestKORCsDroppedConnectionsNeedNoPerson(t *testing.T) {
	s := newSpace(t)
	s.change(func(w *world) { w.droppedConnections = 2 })
	s.cloud(`services: {%s}`, withGlance).waitReady()
	assert.Zero(t, s.world().droppedConnections)
	assert.Contains(t, s.writes(0), "DELETE users/cloud-k-orc")
}

func TestKORCsStaleStatusNeedsNoPerson(t *testing.T) {
	s := newSpace(t)
	s.change(func(w *world) { w.staleDomains, w.missedDomains = 1, 1 })
	s.cloud(`services: {%s}`, withGlance).waitReady()
	assert.Contains(t, s.writes(0), "DELETE domains/cloud-default")
	assert.NotEmpty(t, s.object(korcKind("Project"), "cloud-service").field(`.metadata.annotations.c5c3\.io/woken`))
	assert.NotContains(t, s.writes(0), "DELETE projects/cloud-service")
	assert.Empty(t, s.world().revoked)
}

func TestDependantsWaitForAnImageThatCannotBePulled(t *testing.T) {
	s := newSpace(t)
	cloud, glance := s.cloud(`services: {%s}`, withGlance).waitReady(), s.object(glanceKind, "cloud-glance")

	cloud.patch(`spec: {services: {keystone: {image: {tag: %s}}, glance: {workers: 2}}}`, testenv.TagUnpullableAfterJobs)
	cloud.waitStalled("ImageUnavailable", "Keystone cloud-keystone", testenv.TagUnpullableAfterJobs)
	assert.Equal(t, "1", glance.field(".metadata.generation"))
	assert.Equal(t, "1/2", cloud.field(".status.readyServices"))
	assert.Len(t, s.names(korcKind("Endpoint")), 2, "an unready dependency deletes nothing")

	cloud.patch(`spec: {services: {keystone: null}}`).waitReady()
	assert.Equal(t, "2", glance.field(".spec.workers"))
}

func TestANewNovaMigratesButDoesNotServeBeforeGlance(t *testing.T) {
	s := newSpace(t)
	cloud, nova := s.cloud(`services: {glance: {image: {tag: %s}}}`, testenv.TagUnpullable), s.object(novaKind, "cloud-nova")
	cloud.waitStalled("ImageUnavailable", "Glance cloud-glance")
	nova.waitField(`.status.conditions[?(@.type=="DatabaseReady")].status`, "True").waitFor("Ready", "DependencyNotReady", "glance")

	cloud.patch(`spec: {services: {nova: {api: {workers: 2}}}}`)
	nova.waitField(".spec.api.workers", "2").pass()
	assert.Empty(t, s.names(steps.DeploymentKind, client.MatchingLabels{workload.AppLabel: "nova"}))
	assert.NotContains(t, s.agents().names(steps.DaemonSetKind), "cloud-nova-compute")

	cloud.patch(`spec: {services: {glance: null}}`).waitReady()
	assert.NotContains(t, nova.find().GetAnnotations(), commonv1.ServesAfterAnnotation)

	// From then on, a change waits as a whole.
	cloud.patch(`spec: {services: {glance: {image: {tag: %s}}, nova: {api: {workers: 3}}}}`, testenv.TagUnpullable)
	cloud.waitStalled("ImageUnavailable", "Glance cloud-glance")
	assert.Equal(t, "2", nova.waitReady().field(".spec.api.workers"))
}

func TestAnOverrideCanBeTakenBack(t *testing.T) {
	s := newSpace(t)
	cloud, api := s.cloud(`services: {keystone: {config: {token: {expiration: 1234}}}, %s}`, keystoneOnly).waitReady(), s.deployment("cloud-keystone-api")
	assert.Contains(t, api.file("keystone.conf"), "expiration = 1234")

	cloud.patch(`spec: {services: {keystone: {config: {token: {expiration: null}}}}}`).waitReady()
	assert.NotContains(t, api.file("keystone.conf"), "expiration")
}

func TestMistakesInAControlPlaneAreNamedAndLoseNothing(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`services: {%s}`, withGlance).waitReady()
	from := len(s.world().requests)
	for _, test := range []struct {
		spec, reason string
		words        []string
	}{
		{`services: {keystone: {enabled: false}, ` + withGlance + `}`, "DependencyMissing", []string{"glance needs keystone", "spec.services.keystone"}},
		{`services: {glance: {replicaz: 2}, ` + withGlance + `}`, "InvalidSpec", []string{"spec.services.glance", "replicaz"}},
		{`services: {glance: {replicas: many}, ` + withGlance + `}`, "InvalidSpec", []string{"spec.services.glance", "replicas"}},
		{`services: {glance: {replicas: -1}, ` + withGlance + `}`, "InvalidSpec", []string{"spec.services.glance", "replicas"}},
		{"services: {glance: {database: {database: \"x`; DROP\"}}, " + withGlance + `}`, "InvalidSpec", []string{"spec.services.glance.database.database"}},
		{`services: {glance: {database: 7}, ` + withGlance + `}`, "InvalidSpec", []string{"spec.services.glance.database"}},
		{`services: {glance: {deletionPolicy: Delete}, ` + withGlance + `}`, "InvalidSpec", []string{"use spec.deletionPolicy"}},
		{`services: {` + withGlance + `}, storage: {storageClusters: [far]}`, "InvalidSpec", []string{"far", "spec.storage.clusters"}},
		{`services: {` + withGlance + `}, storage: {ceph: {secretRef: {name: absent}, pools: {images: a}}}`, "SecretMissing", []string{"spec.storage.ceph", "Secret absent"}},
		{`services: {` + withGlance + `}, network: {externalNetwork: public}`, "DependencyMissing", []string{"needs neutron"}},
		{`services: {glance: {tls: {enabled: false}}, ` + withGlance + `}`, "InvalidSpec", []string{"use spec.global.tls"}},
		{`services: {` + withGlance + `}, infrastructure: {memcached: {memory: 1024}}`, "InvalidSpec", []string{"memcached.memory"}},
		{`services: {` + withGlance + `}, infrastructure: {mariadb: {secretRef: {name: absent}}}`, "SecretMissing", []string{"Secret absent", "spec.infrastructure.mariadb.secretRef"}},
	} {
		s.cloud("%s", test.spec).waitStalled(test.reason, test.words...)
	}

	s.cloud(`services: {%s}, infrastructure: {valkey: {replicas: 3}}, tempest: {enabled: false}`, withGlance).waitReady()
	ignored := cloud.waitFor("FieldsIgnored", "NoEffect", "spec.infrastructure.valkey").condition("FieldsIgnored")
	assert.NotContains(t, ignored.Message, "tempest")
	for _, request := range s.writes(from) {
		assert.NotContains(t, request, "DELETE")
	}
}

func TestExistingInfrastructureAndIdentities(t *testing.T) {
	s := newSpace(t)
	s.secret("sql").apply(`stringData: {host: %s, username: root, password: a-password}`, s.host("db"))
	s.secret("broker").apply(`stringData: {host: "%s, %s", port: "5673", username: admin, password: a-password}`, s.host("mq1"), s.host("mq2"))
	s.secret("cache").apply(`stringData: {servers: "cache1:11212,cache2"}`)
	cloud := s.cloud(`korc: {enabled: false}, deletionPolicy: Delete,
  services: {placement: {enabled: false}, glance: {enabled: false}, nova: {enabled: false}, neutron: {ovn: {nbConnection: "tcp:nb:6641", sbConnection: "tcp:sb:6642"}}},
  infrastructure: {mariadb: {secretRef: {name: sql}}, rabbitmq: {secretRef: {name: broker}}, memcached: {secretRef: {name: cache}}}`)

	cloud.waitStalled("SecretMissing", "cloud-neutron-app-credential")
	s.secret("cloud-neutron-app-credential").apply(`stringData: {id: an-id, secret: a-secret}`)
	cloud.waitReady()

	for _, kind := range append([]schema.GroupVersionKind{steps.StatefulSetKind, ovnKind}, upstreamKinds...) {
		assert.Empty(t, s.names(kind), kind.Kind)
	}
	name := s.name + "_cloud_neutron"
	assert.Contains(t, s.world().changes, "create ["+name+"] for "+name)
	conf := s.deployment("cloud-neutron-api").file("neutron.conf")
	assert.Contains(t, conf, "@"+s.host("mq2")+":5673/"+name+"\n")
	assert.Contains(t, conf, "memcached_servers = cache1:11212,cache2:11211\n")

	cloud.delete().waitGone()
	assert.Subset(t, s.world().changes, []string{"drop [" + name + "]", "drop vhost " + name})
	assert.NotNil(t, s.secret("sql").find())
	assert.Nil(t, s.secret("cloud-ca").find())
}

func TestWhatMariaDBCannotDoInPlaceIsRefused(t *testing.T) {
	s := newSpace(t)
	cloud, server := s.cloud(`services: {%s}`, keystoneOnly).waitReady(), s.object(mariadbKind("MariaDB"), "cloud-mariadb")
	cloud.patch(`spec: {infrastructure: {mariadb: {storageClass: other}}}`).waitStalled("InvalidSpec", "mariadb.storageClass")
	assert.Equal(t, "1", server.field(".metadata.generation"))
	cloud.patch(`spec: {infrastructure: {mariadb: {storageClass: null}}}`).waitReady()

	root := s.secret("cloud-mariadb-root")
	password := root.value("password")
	root.delete()
	cloud.waitStalled("KeysLost", root.id)
	root.apply(`stringData: {password: %q}`, password)
	cloud.waitReady()
}

func TestKORCStartsOverOnAnotherDatabase(t *testing.T) {
	s := newSpace(t)
	cloud, user := s.cloud(`services: {%s}`, withGlance).waitReady(), s.object(korcKind("User"), "cloud-glance")
	before := user.field(".metadata.uid")

	cloud.patch(`spec: {services: {keystone: {database: {database: other}}}}`).waitReady()
	assert.NotContains(t, []string{"", before}, user.field(".metadata.uid"))
	assert.Empty(t, s.world().revoked)
}

func TestAWorkingCredentialStaysUntilItsSuccessorWorks(t *testing.T) {
	s := newSpace(t)
	cloud, login := s.cloud(`services: {%s}`, withGlance).waitReady(), s.secret("cloud-glance-app-credential")
	secret := login.value("secret")

	cloud.patch(`spec: {services: {glance: {keystone: {passwordRef: {name: typo}}}}}`).waitStalled("SecretMissing", "typo").pass()
	cloud.patch(`spec: {services: {glance: null}, korc: {enabled: false}}`).waitReady().pass()

	assert.Empty(t, s.names(korcKind("ApplicationCredential")))
	assert.Empty(t, s.world().revoked)
	assert.Equal(t, secret, login.value("secret"))
}
