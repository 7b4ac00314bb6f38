package integration

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
	"github.com/c5c3/c5c3/orchestrator/ledger"
)

var rotationKind = testenv.Kind("c5c3.io/v1alpha1", "CredentialRotation")

func (s space) rotation(name string) handle { return s.object(rotationKind, name) }

func (h handle) rotate(request string) handle {
	return h.patch(`metadata: {annotations: {c5c3.io/rotate: %q}}`, request).waitField(".status.lastRequest", request)
}

func (h handle) waitPhase(phase string) handle { return h.waitField(".status.phase", phase) }

// editLedger moves a credential's times, as if days had passed.
func (s space) editLedger(name string, edit func(*ledger.Ledger)) {
	secret := &corev1.Secret{}
	require.NoError(s.t, s.Client.Get(s.t.Context(), client.ObjectKey{Namespace: s.name, Name: name}, secret))
	book, err := ledger.Parse(secret.Data)
	require.NoError(s.t, err)
	edit(&book)
	s.secret(name).patch(`stringData: {rotation: %q}`, book.Over(nil)[ledger.StateKey])
}

// podsWith lists the running pods, on hypervisors too, whose files hold a text. It is safe outside the test's goroutine.
func (s space) podsWith(text string) (names []string) {
	for _, namespace := range []string{s.name, s.agents().name} {
		var pods corev1.PodList
		assert.NoError(s.t, s.Client.List(s.t.Context(), &pods, client.InNamespace(namespace)))
		for _, pod := range pods.Items {
			for _, volume := range pod.Spec.Volumes {
				var secret corev1.Secret
				if volume.Secret == nil || pod.Status.Phase != corev1.PodRunning {
					continue
				}
				assert.NoError(s.t, s.Client.Get(s.t.Context(), client.ObjectKey{Namespace: namespace, Name: volume.Secret.SecretName}, &secret), "of %s", pod.Name)
				if strings.Contains(fmt.Sprintf("%s", secret.Data), text) {
					names = append(names, pod.Name)
				}
			}
		}
	}
	return names
}

// TestEveryCredentialRotatesThroughLostWrites loses a third of the orchestrator's writes, or their answers. To a
// controller that keeps nothing in memory, each is as if it had been killed there.
func TestEveryCredentialRotatesThroughLostWrites(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`rotation: {types: [applicationCredential, database, messaging, servicePassword, adminPassword], gracePeriodDays: 0}`).waitReady()
	assert.Len(t, s.names(rotationKind), 5+5+2+6+1)

	for _, test := range []struct{ rotation, secret, key, proof, revocation, id string }{
		{"nova-database", "nova-database", "password", "query as nova_r1", "drop user nova", "nova_r1"},
		{"nova-messaging", "nova-messaging", "password", "open nova as nova_r1", "drop broker user nova", "nova_r1"},
		{"nova-compute-app-credential", "nova-compute-app-credential", "secret", "log in as nova-compute", "revoke nova-compute", "applicationcredential-cloud-nova-compute-"},
		{"glance-password", "glance-app-credential", "secret", "log in as glance-b", "lock glance", "glance-b"},
		{"glance-password", "glance-app-credential", "secret", "log in as glance", "lock glance-b", "glance"},
	} {
		old, rotation, from := s.secret("cloud-"+test.secret).value(test.key), s.rotation("cloud-"+test.rotation), len(s.world().changes)
		require.NotEmpty(t, s.podsWith(old))
		s.change(func(w *world) {
			w.losesWrites = true
			w.beforeRevocation = func() { assert.Empty(t, s.podsWith(old), "pods with the old credential of %s", test.rotation) }
		})
		rotation.rotate(test.revocation).waitPhase("Idle")
		s.change(func(w *world) { w.losesWrites = false })
		cloud.waitReady()

		assertOrder(t, s.world().changes[from:], test.proof, test.revocation)
		assert.NotEmpty(t, s.podsWith(s.secret("cloud-"+test.secret).value(test.key)))
		assert.True(t, strings.HasPrefix(rotation.field(".status.currentCredentialID"), test.id), rotation.field(".status"))
	}
	assert.Equal(t, "nova_r1", s.secret("cloud-nova-database").value("username"), "one request is one rotation")
	assert.Nil(t, s.object(mariadbKind("User"), "cloud-nova").find())
	assert.Len(t, s.names(korcKind("ApplicationCredential")), 5)

	s.change(func(w *world) { w.beforeRevocation = nil })
	s.rotation("cloud-k-orc-password").rotate("now").waitPhase("Idle")
	assert.Contains(t, s.secret("cloud-k-orc-clouds").value("clouds.yaml"), "username: k-orc-b")

	old := s.secret("cloud-admin-password").value("password")
	s.change(func(w *world) { w.adminPassword, w.losesWrites = old, true })
	s.rotation("cloud-admin-password").rotate("now").waitPhase("Idle")
	s.change(func(w *world) { w.losesWrites = false })
	s.until(func() (bool, string) {
		return !strings.Contains(s.secret("cloud-admin-clouds").value("clouds.yaml"), old), "clouds.yaml has the old password"
	})
	assert.Contains(t, s.secret("cloud-admin-clouds").value("clouds.yaml"), s.world().adminPassword)
	// Until these passes, Ready may be from before the Job that the new password starts.
	for _, resource := range []handle{s.object(keystoneKind, "cloud-keystone"), cloud} {
		resource.pass()
		resource.waitReady()
	}
	s.assertQuiet(func() {})
}

func TestARotationWaitsForProofConsumersAndGrace(t *testing.T) {
	s := newSpace(t)
	cloud, published, glance := s.cloud(`services: {%s}`, withGlance).waitReady(), s.secret("cloud-glance-database"), s.object(glanceKind, "cloud-glance")
	assert.Equal(t, []string{"cloud-glance-app-credential"}, s.names(rotationKind), "the default")
	rotation := s.rotation("mine").apply(`spec: {targetServiceUser: glance, rotationType: database, gracePeriodDays: 2}`).waitReady()
	isRevoked := func() bool {
		cloud.pass()
		return slices.Contains(s.world().changes, "drop user glance")
	}

	s.change(func(w *world) { w.refusesNewUsers = true })
	rotation.rotate("1").waitFor("Rotated", "Creating", "glance_r1", "connection refused")
	assert.Equal(t, "glance", published.value("username"))
	cloud.waitReady()
	s.assertQuiet(func() {})

	glance.patch(`metadata: {annotations: {c5c3.io/paused: "true"}}`).waitFor("Paused", "Paused")
	s.change(func(w *world) { w.refusesNewUsers = false })
	rotation.waitFor("Rotated", "RollingOut", "GlanceReady")
	cloud.waitStalled("Paused")
	assert.False(t, isRevoked())

	glance.patch(`metadata: {annotations: {c5c3.io/paused: null}}`)
	revocation, err := time.Parse(time.RFC3339, rotation.waitPhase("GracePeriod").waitReady().field(".status.revocation"))
	require.NoError(t, err)
	assert.WithinDuration(t, time.Now().Add(2*ledger.Day), revocation, patience)
	assert.False(t, isRevoked())

	// The ControlPlane finishes it alone.
	rotation.delete()
	s.editLedger("cloud-glance-database-password", func(book *ledger.Ledger) { book.Previous.Unused = book.Previous.Unused.Add(-2 * ledger.Day) })
	s.until(func() (bool, string) { return isRevoked(), "the old user is still there" })

	cloud.patch(`spec: {deletionPolicy: Delete, services: {glance: {enabled: false}}}`).waitReady()
	assert.Subset(t, s.world().changes, []string{"drop user glance_r1", "lock glance"})
}

func TestServicesTakeTurnsUnlessOneIsStuck(t *testing.T) {
	s := newSpace(t)
	s.cloud(`rotation: {types: [database]}, services: {%s}`, withGlance).waitReady()
	s.object(glanceKind, "cloud-glance").patch(`metadata: {annotations: {c5c3.io/paused: "true"}}`).waitFor("Paused", "Paused")
	s.rotation("cloud-glance-database").rotate("now").waitPhase("RollingOut")
	second := s.rotation("cloud-keystone-database").rotate("now").waitFor("Rotated", "Creating", "glance takes up")
	assert.Equal(t, "keystone", s.secret("cloud-keystone-database").value("username"))

	s.editLedger("cloud-glance-database-password", func(book *ledger.Ledger) {
		book.Rotated[book.Previous.Type] = time.Now().Add(2*time.Second - 5*time.Minute)
	})
	second.waitPhase("GracePeriod")
}

func TestTheScheduleRotatesAndAnOldCredentialOutlivesPruning(t *testing.T) {
	s := newSpace(t)
	cloud, rotation := s.cloud(`services: {%s}`, withGlance).waitReady(), s.rotation("cloud-glance-app-credential").waitReady()
	first := rotation.field(".status.currentCredentialID")
	assert.Equal(t, s.secret("cloud-glance-app-credential").value("id"), first)

	s.editLedger("cloud-glance-user-password", func(book *ledger.Ledger) {
		require.NoError(t, json.Unmarshal(fmt.Appendf(nil, `{"applicationCredential": %q}`, time.Now().Add(2*time.Second-83*ledger.Day).Format(time.RFC3339)), &book.Rotated))
	})
	rotation.waitPhase("GracePeriod")
	cloud.waitReady().pass()
	assert.NotEqual(t, first, rotation.field(".status.currentCredentialID"))
	assert.Len(t, s.names(korcKind("ApplicationCredential")), 2)
	assert.Empty(t, s.world().revoked)

	cloud.patch(`spec: {korc: {enabled: false}}`).waitFor("CredentialsRotated", "RotationUnfinished", "cloud-glance-user-password")
	cloud.patch(`spec: {korc: null, rotation: {gracePeriodDays: 0}}`).waitReady()
	rotation.waitPhase("Idle")
	assert.Len(t, s.names(korcKind("ApplicationCredential")), 1)

	cloud.patch(`spec: {rotation: {types: []}}`)
	rotation.waitGone()
}

func TestMistakesInARotationAreNamed(t *testing.T) {
	s := newSpace(t)
	rotation := s.rotation("a").apply(`spec: {targetServiceUser: nova, rotationType: database}`).waitStalled("DependencyMissing", "0 ControlPlanes")
	named := s.rotation("named").apply(`spec: {targetServiceUser: glance, rotationType: database, controlPlaneRef: {name: cloud}}`)
	named.waitStalled("DependencyMissing", "ControlPlane cloud")
	s.cloud(`services: {%s}`, withGlance)
	rotation.poke().waitStalled("InvalidSpec", "for nova", "keystone, glance")
	assert.ErrorContains(t, rotation.tryApply(`spec: {targetServiceUser: glance, rotationType: database}`), "cannot change")
	rotation = named.waitReady()

	s.secret("cloud-glance-database-password").patch(`stringData: {rotation: "{"}`)
	rotation.waitStalled("SecretKeyInvalid", "cloud-glance-database-password", "damaged")
	for spec, words := range map[string]string{
		`{}`: "targetServiceUser is required", `{targetServiceUser: a, rotationType: fernet}`: "rotationType",
		`{targetServiceUser: a, schedule: {intervalDays: 7, preRotationDays: 7}}`: "less than intervalDays",
	} {
		assert.ErrorContains(t, s.rotation("b").tryApply("spec: "+spec), words)
	}
}

func TestAnIdleRotationFollowsOnlyItsControlPlanesSpec(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`services: {%s}`, withGlance).waitReady()
	rotation := s.rotation("mine").apply(`spec: {targetServiceUser: glance, rotationType: database}`).waitReady()
	rotation.pass()
	from := len(s.world().requests)
	for range 5 {
		cloud.pass()
	}
	passes := slices.DeleteFunc(slices.Clone(s.world().requests[from:]), func(request string) bool { return request != "GET credentialrotations/mine" })
	assert.LessOrEqual(t, len(passes), 2, "at most those that were queued, for ten changes to the ControlPlane's metadata")

	cloud.patch(`spec: {services: {glance: {enabled: false}}}`)
	rotation.waitStalled("InvalidSpec", "for glance")
}

func TestASecretAggregate(t *testing.T) {
	s := newSpace(t)
	kind, target := testenv.Kind("c5c3.io/v1alpha1", "SecretAggregate"), s.secret("all")
	one := s.secret("one").apply(`{stringData: {password: a, other: b}, data: {binary: /wA=, empty: ""}}`)
	aggregate := s.object(kind, "a").apply(`spec: {target: {name: all}, sources: [{secretRef: {name: one}}, {secretRef: {name: two}, keys: [{sourceKey: password}]}]}`)
	// Another namespace's is not the one that it names.
	shared.space(t).secret("two").apply(`stringData: {password: foreign}`)
	aggregate.waitStalled("SecretMissing", "Secret two", "spec.sources[1]")
	s.secret("two").apply(`stringData: {password: c}`)
	aggregate.waitStalled("KeyConflict", `"password"`, "Secret one", "Secret two")
	assert.Nil(t, target.find())

	const sources = `sources: [{secretRef: {name: one}}, {secretRef: {name: two}, keys: [{sourceKey: %s, targetKey: second}]}]`
	aggregate.patch(`spec: {`+sources+`}`, "password").waitReady()
	assert.JSONEq(t, `{"password": "YQ==", "other": "Yg==", "binary": "/wA=", "empty": "", "second": "Yw=="}`, target.field(".data"))
	one.patch(`data: {other: null, password: ZA==}`)
	target.waitField(".data.password", "ZA==").waitField(".data.other", "")
	target.patch(`data: {second: eA==}`).waitField(".data.second", "Yw==")

	aggregate.patch(`spec: {`+sources+`}`, "absent").waitStalled("SecretKeyMissing", "Secret two", `"absent"`)
	assert.Equal(t, "c", target.value("second"))

	theirs := s.secret("theirs").apply(`stringData: {password: theirs}`)
	aggregate.patch(`spec: {target: {name: theirs}, `+sources+`}`, "password").waitStalled("NameTaken", "Secret theirs")
	assert.Equal(t, "theirs", theirs.value("password"))
	assert.ErrorContains(t, aggregate.tryApply(`spec: {target: {name: one}, sources: [{secretRef: {name: one}}]}`), "cannot be one of the sources")
	assert.ErrorContains(t, aggregate.tryApply(`spec: {target: {name: a}, sources: [{secretRef: {name: one, namespace: b}}]}`), "namespace")

	aggregate.delete()
	target.waitGone()
	assert.ElementsMatch(t, []string{"one", "two", "theirs"}, s.names(steps.SecretKind))
}
