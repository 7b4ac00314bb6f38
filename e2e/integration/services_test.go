package integration

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// answerAsManila has a back end up for each share type.
func (w *world) answerAsManila(request *http.Request) (int, object) {
	if request.Method == http.MethodPost {
		var sent struct {
			Type struct{ Name string } `json:"share_type"`
		}
		if err := json.NewDecoder(request.Body).Decode(&sent); err != nil {
			return http.StatusBadRequest, nil
		}
		w.shareTypes = append(w.shareTypes, sent.Type.Name)
		return http.StatusOK, object{}
	}
	types, services := []object{}, []object{}
	for _, name := range w.shareTypes {
		record := object{"host": "manila@" + name, "state": "up", "updated_at": nil}
		if name != w.backendDown {
			record["updated_at"] = "2026-01-01T00:00:00.000000"
		}
		types, services = append(types, object{"name": name}), append(services, record)
	}
	return http.StatusOK, object{"share_types": types, "services": services}
}

// builtRings plays the Job, whose pod does not run here.
func (s space) builtRings(secret string, pods int) {
	s.secret(secret).apply(`stringData: {account.ring.gz: YQ==, container.ring.gz: Yw==, object.ring.gz: bw==, state: '{"pods": %d, "partPower": 10}'}`, pods)
}

func (s space) service(service catalog.Service) handle {
	return s.object(service.GroupVersionKind(), "cloud-"+service.Name)
}

func TestAServiceWithoutItsDependencyIsSkipped(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`deletionPolicy: Delete, services: {%s, heat: {}, octavia: {}, magnum: {}}`, keystoneOnly).waitReady()
	cloud.waitFor("OctaviaReady", "DependencyMissing", "octavia needs glance", "spec.services.glance")
	cloud.waitFor("MagnumReady", "DependencyMissing", "magnum needs glance")
	assert.Equal(t, "2/2", cloud.field(".status.readyServices"))
	assert.NotEqual(t, "True", string(cloud.condition("Stalled").Status))
	assert.Nil(t, s.service(catalog.Octavia).find())

	// One that was running keeps its data, whatever the policy.
	key := s.secret("cloud-heat-keys").value("auth_encryption_key")
	cloud.patch(`spec: {services: {keystone: {enabled: false}}}`).waitFor("HeatReady", "DependencyMissing", "heat needs keystone")
	s.service(catalog.Heat).waitGone()
	cloud.waitReady().pass()
	assert.Equal(t, key, s.secret("cloud-heat-keys").value("auth_encryption_key"))
	assert.NotNil(t, s.secret("cloud-heat-database-password").find())
}

func TestHeatGetsItsDomainAndASecondEntry(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`services: {%s, heat: {}}, rotation: {types: [servicePassword]}, global: {expose: {domain: a.example}}`, keystoneOnly).waitReady()
	assert.Equal(t, "https://heat-cfn.a.example/v1", s.object(korcKind("Endpoint"), "cloud-heat-cfn-public").field(".spec.resource.url"))
	assert.Equal(t, "https://"+s.host("cloud-heat")+":8004/v1/%(project_id)s", s.object(korcKind("Endpoint"), "cloud-heat-internal").field(".spec.resource.url"))
	assert.Equal(t, "heat_stack_user", s.object(korcKind("Role"), "cloud-heat-stack-user").field(".spec.resource.name"))
	assert.Equal(t, "cloud-heat-users", s.object(korcKind("User"), "cloud-heat-domain").field(".spec.resource.domainRef"))
	assert.Contains(t, s.world().changes, "grant heat-trustee []")

	conf := s.deployment("cloud-heat-engine").file("heat.conf")
	assert.Contains(t, conf, "stack_user_domain_name = heat\n")
	_, trustee, _ := strings.Cut(conf, "[trustee]")
	assert.NotContains(t, trustee, "project", "a trust is its scope")
	rotations := s.names(testenv.Kind("c5c3.io/v1alpha1", "CredentialRotation"))
	assert.Contains(t, rotations, "cloud-heat-domain-password")
	assert.NotContains(t, rotations, "cloud-heat-trustee-password", "each stack names that user")

	key := s.secret("cloud-heat-keys").value("auth_encryption_key")
	assert.Len(t, key, 32)
	cloud.patch(`spec: {services: {heat: {enabled: false}}}`).waitReady()
	s.deployment("cloud-heat-engine").waitGone()
	s.object(korcKind("Endpoint"), "cloud-heat-cfn-public").waitGone()
	s.object(korcKind("Service"), "cloud-heat").waitGone()
	cloud.patch(`spec: {services: {heat: {enabled: true}}}`).waitReady()
	assert.Contains(t, s.deployment("cloud-heat-engine").file("heat.conf"), key)
}

func TestBarbicanHearsKeystoneAndGuardsItsKey(t *testing.T) {
	s := newSpace(t)
	cloud, keystone := s.cloud(`services: {%s, barbican: {}}`, keystoneOnly).waitReady(), s.deployment("cloud-keystone-api")
	assert.Contains(t, keystone.file("keystone.conf"), "topics = notifications_barbican\n")
	assert.Regexp(t, `rabbit://notifications-barbican:.*/notifications\n`, s.deployment("cloud-barbican-keystone-listener").file("listener.conf"))

	keys, barbican := s.secret("cloud-barbican-keys"), s.service(catalog.Barbican)
	keys.patch(`stringData: {kek: "%s\nshort"}`, keys.value("kek"))
	barbican.waitStalled("SecretKeyInvalid", "cloud-barbican-keys", "32 bytes")
	keys.delete()
	barbican.waitStalled("KeysLost", "lose every stored secret")

	cloud.patch(`spec: {services: {barbican: {enabled: false}}}`).waitReady()
	assert.NotContains(t, keystone.file("keystone.conf"), "rabbit")

	// A new resource has no record of the key, and its database tells.
	s.change(func(w *world) { w.occupied = true })
	cloud.patch(`spec: {services: {barbican: {enabled: true}}}`).waitStalled("KeysLost", "cloud-barbican-keys")
	keys.apply(`type: Opaque`)
	cloud.waitReady()
}

func TestSwiftsRingsFollowItsPods(t *testing.T) {
	s := newSpace(t)
	cloud, swift := s.cloud(`services: {%s, swift: {}, glance: {storage: {backend: swift}}}`, withGlance), s.service(catalog.Swift)
	swift.waitFor("StorageReady", "JobRunning", "rings")
	s.builtRings("cloud-swift-rings", 1)
	cloud.waitReady()
	assert.Equal(t, "o", s.secret("cloud-swift-live-rings").value("object.ring.gz"))
	assert.Contains(t, s.deployment("cloud-glance-api").file("swift-store.conf"), "user = service:glance-swift\n")

	cloud.patch(`spec: {services: {swift: {storage: {replicas: 2}}}}`).waitReady()
	var request struct {
		Hosts  []string
		Copies int
	}
	var digest string
	s.until(func() (bool, string) {
		for _, job := range s.names(steps.JobKind, client.MatchingLabels{workload.ComponentLabel: "rings"}) {
			argument := func(i string) string {
				return s.object(steps.JobKind, job).field(".spec.template.spec.containers[0].command[" + i + "]")
			}
			if json.Unmarshal([]byte(argument("2")), &request) == nil && request.Copies == 2 {
				digest = argument("3")
				return true, ""
			}
		}
		return false, "no Job builds rings with two copies"
	})
	assert.True(t, slices.Contains(request.Hosts, "cloud-swift-storage-1.cloud-swift-storage-members"), request.Hosts)
	const state = `stringData: {state: '{"request": %q, "pods": 2, "partPower": 10, "settled": %t, "rebalanced": %q}'}`
	s.secret("cloud-swift-rings").patch(state, digest, false, time.Now().Format(time.RFC3339))
	swift.waitFor("RingsBalanced", "Rebalancing").waitReady()
	s.secret("cloud-swift-rings").patch(state, digest, false, time.Now().Add(-time.Hour).Format(time.RFC3339))
	swift.waitFor("RingsBalanced", "JobRunning")

	cloud.patch(`spec: {services: {swift: {storage: {replicas: 1}}}}`).waitStalled("DataAtRisk", "cannot shrink")
	assert.Equal(t, "2", s.object(steps.StatefulSetKind, "cloud-swift-storage").field(".spec.replicas"))
	cloud.patch(`spec: {services: {swift: {storage: {replicas: 2}, rings: {partPower: 11}}}}`).waitStalled("DataAtRisk", "set it to 10")
	cloud.patch(`spec: {services: {swift: {enabled: false}}}`).waitStalled("DependencyMissing", "needs swift")
}

func TestAManilaBackEndKeepsItsSecretsToItself(t *testing.T) {
	s := newSpace(t)
	s.databaseSecret("password")
	s.secret("broker").apply(`stringData: {username: user, password: password}`)
	s.secret("login").apply(`stringData: {id: id, secret: secret}`)
	secret := s.secret("netapp").apply(`stringData: {netapp_password: 'a$b'}`)
	s.change(func(w *world) { w.backendDown = "ontap" })
	manila := s.object(catalog.Manila.GroupVersionKind(), "manila").apply(`spec: {
		database: {secretRef: {name: database}}, messaging: {secretRef: {name: broker}, hosts: ["rabbitmq:5672"]},
		keystone: {authUrl: "http://keystone:5000/v3", appCredentialRef: {name: login}},
		backends: [{name: ontap, driver: {class: manila.share.drivers.netapp.common.NetAppDriver, protocols: [CIFS], secretRef: {name: netapp}}}]}`)
	manila.waitFor("BackendsReady", "BackendDown", "manila-share-ontap")
	s.change(func(w *world) { w.backendDown = "" })
	manila.poke().waitReady()
	assert.Contains(t, s.deployment("manila-share-ontap").fileIn("c5c3-backend", "own.ini"), `netapp_password = a\$b`)
	api := s.deployment("manila-api").file("manila.conf")
	assert.NotContains(t, api, "netapp")
	assert.Contains(t, api, "enabled_share_protocols = CIFS\n")
	assert.Equal(t, []string{"ontap"}, s.world().shareTypes)

	secret.patch(`stringData: {netapp_password: "a\n[b]"}`)
	manila.waitStalled("InvalidSpec", "spec.backends[ontap]", "netapp_password", "line break")
}
