package integration

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/c5c3/c5c3/lib-common/steps"
)

func TestDeleteRemovesTheData(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`services: {%s}`, withGlance).waitReady()
	for name, instance := range map[string]string{"storage-cloud-mariadb-0": "cloud-mariadb", "theirs": "other"} {
		s.object(claimKind, name).apply(`spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`).
			patch(`metadata: {labels: {app.kubernetes.io/name: mariadb, app.kubernetes.io/instance: %s}}`, instance)
	}

	// Paused, so that no pass sees the policy before the deletion.
	cloud.patch(`{metadata: {annotations: {c5c3.io/paused: "true"}}, spec: {deletionPolicy: Delete}}`).delete().waitGone()

	s.until(func() (bool, string) {
		left := slices.Concat(s.names(steps.SecretKind), s.names(mariadbKind("MariaDB")), s.names(claimKind))
		return slices.Equal(left, []string{"theirs"}), fmt.Sprint("left behind: ", left)
	})
}

func TestALastMinuteRetainKeepsTheData(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`deletionPolicy: Delete, services: {%s}`, withGlance).waitReady()
	secrets := s.generatedSecrets()

	cloud.patch(`{metadata: {annotations: {c5c3.io/paused: "true"}}, spec: {deletionPolicy: Retain}}`).delete().waitGone()
	s.deployment("cloud-glance-api").waitGone()
	s.deployment("cloud-keystone-api").waitGone()

	assert.Equal(t, secrets, s.generatedSecrets())
	for _, data := range []handle{s.object(mariadbKind("MariaDB"), "cloud-mariadb"), s.object(claimKind, "cloud-glance-images")} {
		if assert.NotNil(t, data.find(), data.id) {
			assert.Empty(t, data.field(".metadata.ownerReferences")+data.field(".metadata.deletionTimestamp"), data.id)
		}
	}
}

func TestDisablingAServiceFollowsThePolicy(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`services: {%s}`, withGlance).waitReady()
	volume, password := s.object(claimKind, "cloud-glance-images"), s.secret("cloud-glance-database-password")
	uid, secrets := volume.field(".metadata.uid"), s.generatedSecrets()

	s.cloud(`services: {%s}`, keystoneOnly).waitReady()
	s.deployment("cloud-glance-api").waitGone()
	s.object(korcKind("Endpoint"), "cloud-glance-public").waitGone()
	assert.Contains(t, s.world().revoked, "cloud-glance-public")
	s.cloud(`deletionPolicy: Delete, services: {%s}`, keystoneOnly).waitReady()
	assert.NotContains(t, s.world().changes, "drop [glance]")

	s.cloud(`deletionPolicy: Delete, services: {%s}`, withGlance).waitReady()
	assert.Equal(t, uid, volume.field(".metadata.uid"))
	assert.Equal(t, secrets, s.generatedSecrets())

	cloud.patch(`spec: {services: {glance: {enabled: false}}}`).waitReady()
	volume.waitGone()
	password.waitGone()
	assert.Contains(t, s.world().changes, "drop [glance]")
	assert.NotContains(t, s.world().changes, "drop [keystone]")
	assert.NotNil(t, s.secret("cloud-keystone-database-password").find())
}

func TestANamespaceGoesWhileKeystoneIsDown(t *testing.T) {
	s := newSpace(t)
	s.cloud(`services: {%s}`, withGlance).waitReady()
	s.change(func(w *world) { w.keystoneDown = true })

	start := time.Now()
	s.object(namespaceKind, s.name).delete().waitGone()
	assert.Less(t, time.Since(start), 2*time.Minute)
}

func TestSomeoneElsesFinalizerSurvives(t *testing.T) {
	s := newSpace(t)
	cloud, login := s.cloud(`services: {%s}`, keystoneOnly).waitReady(), s.secret("cloud-admin-clouds")
	assert.Contains(t, login.field(".metadata.finalizers"), "openstack.k-orc.cloud/")
	login.apply(`metadata: {name: %s, namespace: %s, finalizers: [example.com/backup]}`, login.id, s.name)

	cloud.delete().waitGone()
	assert.Equal(t, `["example.com/backup"]`, login.field(".metadata.finalizers"))
}
