package integration

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

const (
	cephKey, otherCephKey = "AQAAAAAAAAAAABAAMDEyMzQ1Njc4OWFiY2RlZg==", "AQAAAAAAAAAAABAAZmVkY2JhOTg3NjU0MzIxMA=="
	withCinder            = `cinder: {}, ` + keystoneOnly
)

var (
	cinderKind = catalog.Cinder.GroupVersionKind()
	valkeyKind = testenv.Kind("cache.cs.sap.com/v1alpha1", "Valkey")
)

func (s space) cephSecret(name, key string) {
	s.secret(name).apply(`stringData: {userID: openstack, userKey: %q, monitors: "mon-b:3300, mon-a"}`, key)
}

func (s space) loneCinder(more string) handle {
	s.databaseSecret("the-databases-password")
	s.secret("login").apply(`stringData: {id: an-id, secret: a-secret}`)
	s.secret("broker").apply(`stringData: {username: user, password: a-password}`)
	return s.object(cinderKind, "cinder").apply(`spec: {database: {secretRef: {name: database}}, messaging: {secretRef: {name: broker}, hosts: ["broker:5672"]},
  keystone: {authUrl: "http://keystone:5000/v3", appCredentialRef: {name: login}}, %s}`, more)
}

func backend(name string) string {
	return fmt.Sprintf(`{name: %s, rbd: {pool: volumes, cephSecretRef: {name: %[1]s}}}`, name)
}

// cephFile reads one of the files that only this component of Cinder gets.
func (h handle) cephFile(name string) string {
	return h.secret(h.field(`.spec.template.spec.volumes[?(@.name=="ceph")].secret.secretName`)).value(name)
}

func TestOneBackendsFaultIsNamedAndSparesTheOthers(t *testing.T) {
	s := newSpace(t)
	s.cephSecret("fast", cephKey)
	cinder := s.loneCinder(`backup: {rbd: {pool: backups, cephSecretRef: {name: fast}}}, backends: [` + backend("fast") + `, ` + backend("slow") + `]`)
	cinder.waitStalled("SecretMissing", "Secret slow", "spec.backends[slow].rbd").waitFor("BackupReady", "Done")
	fast := s.deployment("cinder-volume-fast").waitField(".status.availableReplicas", "1")
	assert.Equal(t, "Recreate", fast.field(".spec.strategy.type"))

	s.cephSecret("slow", "[client.openstack]\nkey = "+cephKey)
	cinder.waitStalled("SecretKeyInvalid", `"userKey"`, "not a keyring")
	s.cephSecret("slow", otherCephKey)
	cinder.waitReady().waitFor("CephConnected", "Done")
	assert.Contains(t, s.deployment("cinder-backup").cephFile("slow.client.openstack.keyring"), otherCephKey)
	assert.Equal(t, "Ready Ready 41 41", cinder.field(".status.backends[*].status")+" "+cinder.field(".status.backends[*].availableCapacityGb"))
	assert.Empty(t, cinder.field(".status.backends[*].totalCapacityGb"), "Cinder does not know it")

	s.change(func(w *world) { w.backendDown = "slow" })
	cinder.poke().waitFor("Ready", "BackendDown", "slow").waitField(".status.backends[*].status", "Ready Down")

	cinder.patch(`spec: {backends: [%s]}`, backend("fast")).waitReady()
	s.deployment("cinder-volume-slow").waitGone()
	assert.Equal(t, "1", fast.field(".metadata.generation"))
	assert.Equal(t, []string{"POST types", "POST types"}, s.world().changes)
}

func TestVolumeTypesFollowTheSpecAndKeepWhatOthersSet(t *testing.T) {
	s := newSpace(t)
	s.cephSecret("fast", cephKey)
	cinder := s.loneCinder(`backends: [` + backend("fast") + `], volumeTypes: [{name: shared, backend: fast, extraSpecs: {multiattach: "<is> True", a: b}}]`).waitReady()
	assert.Contains(t, s.deployment("cinder-api").file("cinder.conf"), "default_volume_type = fast\n")

	s.change(func(w *world) {
		w.volumeTypes["shared"]["theirs"], w.volumeTypes["shared"]["multiattach"] = "1", "drift"
	})
	cinder.patch(`spec: {volumeTypes: [{name: shared, extraSpecs: {multiattach: "<is> True"}}]}`).waitReady()
	var specs map[string]string
	s.change(func(w *world) { specs = maps.Clone(w.volumeTypes["shared"]) })
	assert.Equal(t, map[string]string{"multiattach": "<is> True", "theirs": "1"}, specs)

	cinder.patch(`spec: {defaultVolumeType: typo}`).waitStalled("InvalidSpec", "spec.defaultVolumeType", "typo")
}

func TestAnLVMBackendIsAnAgentOnItsNode(t *testing.T) {
	s := newSpace(t)
	cinder := s.loneCinder(`backends: [{name: local, lvm: {node: node1}}]`).waitReady()
	agent := s.agents().object(steps.DaemonSetKind, "cinder-volume-local")
	assert.Equal(t, "node1", agent.field(`.spec.template.spec.nodeSelector.kubernetes\.io/hostname`))
	assert.Contains(t, agent.file("own.ini"), "volume_group = cinder-volumes\n")
	cinder.delete()
	agent.waitGone()
}

func TestAnLVMBackendNamesANodeThatIsMissing(t *testing.T) {
	newSpace(t).loneCinder(`backends: [{name: local, lvm: {node: typo}}]`).waitStalled("NodeMissing", "typo")
}

func TestStorageWiresEveryService(t *testing.T) {
	s := newSpace(t)
	s.secret("admin").apply(`stringData: {userKey: %q}`, cephKey)
	s.secret("theirs").apply(`stringData: {key: %q}`, otherCephKey)
	cloud := s.cloud(`services: {cinder: {backends: [{name: local, lvm: {node: node1}}]}}, tempest: {}, storage: {storageClusters: [main, cold],
  ceph: {monitors: ["mon:3300"], provision: {adminSecretRef: {name: admin}}},
  clusters: [{name: cold, monitors: ["cold:6789"], user: theirs, secretRef: {name: theirs, key: key}, pools: {volumes: archive, images: more}}]}`)
	cloud.waitReady().waitFor("CephConnected", "Done").waitFor("TempestReady", "Done").waitFor("FieldsIgnored", "NoEffect", "clusters[cold].pools.images")
	assert.Equal(t, "7/7", cloud.field(".status.readyServices"))

	own, key := "c5c3."+s.name+".cloud.main", s.secret("cloud-ceph-main-key").value("userKey")
	glance, volume := s.deployment("cloud-glance-api"), s.deployment("cloud-cinder-volume-cold")
	assert.Contains(t, glance.file("glance-api.conf"), "rbd_store_pool = "+own+".images\n")
	assert.Contains(t, glance.file("ceph.client."+own+".keyring"), key)
	assert.Nil(t, s.object(claimKind, "cloud-glance-images").find())
	assert.Contains(t, volume.cephFile("own.ini"), "rbd_secret_uuid = "+ceph.SecretUUID("cold"))
	assert.Contains(t, volume.cephFile("cold.conf"), "mon_host = cold:6789\n")
	assert.Contains(t, s.deployment("cloud-cinder-backup").cephFile("own.ini"), own+".backups")

	compute := s.agents().object(steps.DaemonSetKind, "cloud-nova-compute")
	assert.Contains(t, compute.file("nova.conf"), "images_rbd_pool = "+own+".ephemeral\n")
	assert.Contains(t, compute.file("secrets.json"), fmt.Sprintf("%q:%q", ceph.SecretUUID("cold"), otherCephKey))
	assert.Contains(t, compute.file("secrets.json"), fmt.Sprintf("%q:%q", ceph.SecretUUID("main"), key))
	assert.Contains(t, compute.field(".spec.template.spec.volumes[*].hostPath.path"), "/etc/iscsi")

	s.until(func() (bool, string) {
		for _, secret := range s.names(steps.SecretKind) {
			if s.secret(secret).value("ceph.client.admin.keyring") != "" {
				return false, secret + " still has the administrator's key"
			}
		}
		return true, ""
	})
	keepsSecretsSecret(t, s, cloud)
	s.assertQuiet(func() {})

	// A key that Cinder has not found to work reaches no hypervisor.
	keys := compute.file("secrets.json")
	cinder := s.object(cinderKind, "cloud-cinder").patch(`metadata: {annotations: {c5c3.io/paused: "true"}}`).waitFor("Paused", "Paused")
	s.secret("theirs").apply(`stringData: {key: %q}`, cephKey)
	cloud.waitFor("NovaReady", "Pending").pass()
	assert.Equal(t, keys, compute.file("secrets.json"))
	cinder.patch(`metadata: {annotations: {c5c3.io/paused: null}}`)
	cloud.waitReady()
	assert.Contains(t, compute.file("secrets.json"), fmt.Sprintf("%q:%q", ceph.SecretUUID("cold"), cephKey))

	// Servers and images exist from here on.
	s.change(func(w *world) { w.occupied = true })
	cloud.patch(`spec: {services: {nova: {ephemeral: {backend: local}}}}`).waitStalled("DataAtRisk", "spec.ephemeral", own+".ephemeral")
	cloud.patch(`spec: {storage: null}`).waitStalled("DataAtRisk", "spec.storage.rbd", own+".images")
	assert.Contains(t, compute.file("nova.conf"), "images_type = rbd\n")
	assert.Contains(t, glance.file("glance-api.conf"), "default_backend = rbd\n")
}

func TestABackendStaysWhereItsVolumesAre(t *testing.T) {
	s := newSpace(t)
	s.cephSecret("fast", cephKey)
	cinder, volume := s.loneCinder(`backends: [`+backend("fast")+`]`).waitReady(), s.deployment("cinder-volume-fast")
	s.change(func(w *world) { w.occupied = true })

	s.secret("fast").patch(`stringData: {cluster: elsewhere}`)
	cinder.waitStalled("DataAtRisk", "spec.backends[fast]", "in the pool volumes:")
	cinder.patch(`spec: {backends: [{name: fast, rbd: {pool: other, cephSecretRef: {name: fast}}}]}`).waitStalled("DataAtRisk", "in the pool volumes:")
	assert.Contains(t, volume.cephFile("own.ini"), "rbd_pool = volumes\n")

	s.change(func(w *world) { w.occupied = false })
	cinder.poke().waitReady()
	assert.Contains(t, volume.cephFile("own.ini"), "rbd_pool = other\n")
}

func TestNovaKnowsWhereDisksAreUntilItsPodsMoveAndAfterItIsDeleted(t *testing.T) {
	s := newSpace(t)
	s.databaseSecret("the-databases-password")
	s.secret("login").apply(`stringData: {id: an-id, secret: a-secret, username: user, password: a-password}`)
	const inCeph = `ephemeral: {backend: rbd, rbd: {pool: vms, cephSecretRef: {name: ceph}}}`
	nova := func(more string) handle {
		return s.object(novaKind, "nova").apply(`spec: {database: {secretRef: {name: database}}, messaging: {secretRef: {name: login}, hosts: ["broker:5672"]},
  keystone: {authUrl: "http://keystone:5000/v3", appCredentialRef: {name: login}}, %s}`, more)
	}
	nova(``).waitReady()
	nova(inCeph).waitStalled("SecretMissing", "Secret ceph")
	s.change(func(w *world) { w.occupied = true })
	s.cephSecret("ceph", cephKey)
	nova(inCeph).waitStalled("DataAtRisk", "on their hypervisors")

	s.change(func(w *world) { w.occupied = false })
	nova(inCeph).poke().waitReady().delete().waitGone()
	s.change(func(w *world) { w.occupied = true })
	nova(``).waitStalled("DataAtRisk", "in the pool vms")
}

func TestGlanceKeepsItsVolumeBesideAPoolUntilTheClaimIsDeleted(t *testing.T) {
	s := newSpace(t)
	s.cephSecret("ceph", cephKey)
	glance, api := s.loneGlance(``).waitReady(), s.deployment("glance-api")
	claim := s.object(claimKind, "glance-images").patch(`spec: {volumeName: a-volume}`)

	glance.patch(`spec: {replicas: 2, storage: {backend: rbd, rbd: {pool: images, cephSecretRef: {name: ceph}}}}`).waitStalled("VolumeNotShared", "delete the claim")
	glance.waitFor("APIReady", "Done")
	assert.Contains(t, api.file("glance-api.conf"), "enabled_backends = file:file,rbd:rbd\n")

	claim.delete().waitGone()
	glance.waitReady()
	assert.Contains(t, api.file("glance-api.conf"), "enabled_backends = rbd:rbd\n")
	assert.Equal(t, "2", api.field(".status.availableReplicas"))
}

// rook is a namespace with a CephCluster, in which the test acts as Rook's operator.
type rook struct{ space }

func (s space) rook() rook {
	r := rook{s.space(s.t)}
	r.object(ceph.RookKind("CephCluster"), "rook-ceph").apply(`spec: {}`)
	r.monitors("b=10.0.0.2:6789,a=10.0.0.1:6789")
	return r
}

func (r rook) monitors(data string) {
	r.object(testenv.Kind("v1", "ConfigMap"), "rook-ceph-mon-endpoints").apply(`data: {data: %q}`, data)
}

func (r rook) settle(kind, name string) handle {
	object := r.object(ceph.RookKind(kind), name)
	r.until(func() (bool, string) { return object.find() != nil, "no " + kind + " " + name })
	return object.patchStatus(`{phase: Ready, observedGeneration: %s, info: {secretName: rook-ceph-client-%s}}`, object.field(".metadata.generation"), name)
}

func (r rook) key(user, key string) {
	r.secret("rook-ceph-client-"+user).apply(`stringData: {userID: %s, userKey: %q}`, user, key)
}

func TestRookProvisionsAndIsFollowed(t *testing.T) { provisionThroughRook(newSpace(t)) }

func provisionThroughRook(s space) {
	t, r, own := s.t, s.rook(), "c5c3."+s.name+".cloud.ceph"
	const spec = `services: {%s}, storage: {ceph: {pools: {volumes: %s}, provision: {replicas: 1, rook: {name: rook-ceph, namespace: %s}}}}`
	cloud := s.cloud(spec, withCinder, "theirs", r.name).waitStalled("Forbidden", "CephCluster "+r.name, "c5c3.io/allowed-namespaces")
	r.object(ceph.RookKind("CephCluster"), "rook-ceph").patch(`metadata: {annotations: {c5c3.io/allowed-namespaces: "other, %s"}}`, s.name)
	cloud.waitStalled("InvalidSpec", "theirs must start with")
	assert.Empty(t, r.names(ceph.RookKind("CephBlockPool")))

	s.cloud(spec, withCinder, own+".volumes", r.name)
	pool, user := r.settle("CephBlockPool", own+".volumes"), r.settle("CephClient", own)
	r.key(own, cephKey)
	cloud.waitReady()
	assert.Equal(t, "1 false", pool.field(".spec.replicated['size','requireSafeReplicaSize']"))
	assert.Equal(t, "profile rbd pool="+own+".volumes", user.field(".spec.caps.osd"))

	volume := s.deployment("cloud-cinder-volume-ceph")
	r.key(own, otherCephKey)
	r.monitors("c=10.0.0.3:6789,a=10.0.0.1:6789")
	s.until(func() (bool, string) {
		files := volume.cephFile("ceph.conf") + volume.cephFile("ceph.client."+own+".keyring")
		return strings.Contains(files, "mon_host = 10.0.0.1:6789,10.0.0.3:6789\n") && strings.Contains(files, otherCephKey), files
	})

	cloud.patch(`spec: {storage: null, deletionPolicy: Delete}`).waitReady().pass()
	volume.waitGone()
	assert.NotNil(t, pool.find(), "the pool of a back end that was removed")
	cloud.delete()
	pool.waitGone()
	user.waitGone()
}

func TestACephClientInAnotherNamespaceMustAgree(t *testing.T) {
	s := newSpace(t)
	r := s.rook()
	glance := s.loneGlance(`storage: {backend: rbd, rbd: {pool: images, cephClientRef: {name: glance, namespace: ` + r.name + `}}}`)
	glance.waitStalled("DependencyMissing", "CephClient "+r.name+"/glance")

	user := r.object(ceph.RookKind("CephClient"), "glance").apply(`spec: {caps: {mon: profile rbd}}`)
	r.settle("CephClient", "glance")
	r.key("glance", cephKey)
	glance.waitStalled("Forbidden", "not open to namespace "+s.name)

	user.patch(`metadata: {annotations: {c5c3.io/allowed-namespaces: "*"}}`)
	glance.waitReady()
	assert.Contains(t, s.deployment("glance-api").file("ceph.client.glance.keyring"), cephKey)
}

func TestValkeyHoldsCindersLocks(t *testing.T) { provisionValkey(newSpace(t)) }

func provisionValkey(s space) {
	const spec = `services: {%s}, infrastructure: {valkey: {replicas: 3, sentinel: {enabled: %t},
  priorityClassName: high, nodeSelector: {disk: ssd}, tolerations: [{key: stores, operator: Exists}], resources: {requests: {cpu: 500m}}}}`
	serve := func(name, binding string) handle {
		server := s.object(valkeyKind, name).waitField(".spec.replicas", "3")
		s.secret("valkey-"+name+"-binding").apply(`stringData: {password: "p@/", %s}`, binding)
		return server.patchStatus(`{observedGeneration: 1, conditions: [{type: Ready, status: "True", reason: Ready}]}`)
	}
	api := s.deployment("cloud-cinder-api")

	cloud := s.cloud(spec, withCinder, false)
	plain := serve("cloud-valkey", `primaryHost: primary, primaryPort: "6379"`)
	cloud.waitReady()
	assert.Contains(s.t, api.file("cinder.conf"), "backend_url = redis://:p%40%2F@primary:6379\n")

	s.cloud(spec, withCinder, true)
	serve("cloud-sentinel", `host: any, port: "6379", sentinelHost: sentinel, sentinelPort: "26379", primaryName: myprimary`)
	plain.waitGone()
	assert.Contains(s.t, api.file("cinder.conf"), "backend_url = redis://:p%40%2F@sentinel:26379?sentinel=myprimary&sentinel_password=p%40%2F\n")
}
