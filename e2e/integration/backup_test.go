package integration

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

const inS3 = `s3: {endpoint: "https://s3.example", bucket: backups, secretRef: {name: s3}}, image: {tag: ` + testenv.TagSlow + `}`

func (s space) s3Secret() {
	s.secret("s3").apply(`stringData: {accessKeyId: id, secretAccessKey: secret}`)
}

// reportBackup ends the backup's pod as backup.py would, and returns the manifest that it was given.
func (s space) reportBackup(id, time string) string {
	s.t.Helper()
	pod := s.slowPod("cloud", "backup")
	manifest := s.secret(pod.field(`.spec.volumes[?(@.name=="files")].secret.secretName`)).value("manifest.json")
	pod.patchStatus(`{phase: Succeeded, containerStatuses: [{name: backup, image: a, imageID: a, ready: false, restartCount: 0,
  state: {terminated: {exitCode: 0, finishedAt: %[2]q, message: '{"kept": [{"id": "%[1]s", "time": "%[2]s"}]}'}}}]}`, id, time)
	s.object(controlPlaneKind, "cloud").waitField(".status.backup.last.id", id)
	return manifest
}

func TestBackupsAreMadeOnScheduleOnRequestAndBeforeAnUpgrade(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`services: {%s}, backup: {schedule: "0 0 30 2 *", %s}`, keystoneOnly, inS3).waitReady()
	cloud.waitFor("BackedUp", "InvalidSpec", "spec.backup.schedule")
	cloud.patch(`spec: {backup: {schedule: "0 2 * * *"}}`).waitFor("BackedUp", "SecretMissing", "spec.backup.s3.secretRef").waitReady()
	s.s3Secret()

	// A node's clock that is behind does not stop the schedule.
	assert.Contains(t, s.reportBackup("00000001", "2020-01-01T00:00:00Z"), `"keystone-fernet-keys"`)
	cloud.waitFor("BackedUp", "Done", "00000001").patch(`spec: {backup: {schedule: "@every 1s"}}`)
	s.reportBackup("00000002", "2100-01-01T00:00:00Z")
	cloud.patch(`spec: {backup: {schedule: "0 2 * * *"}}`).waitFor("BackedUp", "Done", "00000002")
	assert.Equal(t, "2100-01-01T02:00:00Z", cloud.field(".status.backup.next"))
	key := space{s.site, t, homeNamespace}.secret(s.name + ".cloud.backup-key")
	assert.NotEmpty(t, key.value("password"))
	assert.Empty(t, key.field(".metadata.ownerReferences"))

	cloud.patch(`metadata: {annotations: {c5c3.io/backup: now}}`)
	s.reportBackup("00000003", "2100-01-02T00:00:00Z")

	cloud.patch(`spec: {release: "2025.2"}`).waitFor("KeystoneReady", "BackingUp")
	assert.Empty(t, s.object(keystoneKind, "cloud-keystone").field(".spec.release"))
	assert.Contains(t, s.reportBackup("00000004", "2100-01-03T00:00:00Z"), `"keystone":"2025.1"`)
	cloud.waitField(".status.services[0].release", "2025.2")

	key.delete()
	cloud.patch(`metadata: {annotations: {c5c3.io/backup: again}}`).waitFor("BackedUp", "SecretMissing", key.id)
}

func TestARestoreChangesNothingUntilItsBackupFits(t *testing.T) {
	original := newSpace(t)
	original.s3Secret()
	original.cloud(`services: {%s}, backup: {schedule: "@daily", %s}`, keystoneOnly, inS3).waitReady()
	manifest := original.reportBackup("00000001", "2100-01-01T00:00:00Z")
	assert.ErrorContains(t, original.object(controlPlaneKind, "cloud").tryApply(`spec: {restore: {}, backup: {`+inS3+`}}`), "only when the ControlPlane is created")

	s := shared.space(t)
	s.s3Secret()
	s.secret("key").apply(`stringData: {password: key}`)
	obstacle, record := s.secret("cloud-admin-password").apply(`stringData: {password: other}`), s.secret("cloud-restore")
	const spec = `services: {%s}, restore: {}, backup: {keySecretRef: {name: key}, %s}`
	cloud := s.cloud(spec, keystoneOnly, inS3).waitStalled("NotEmpty", obstacle.id)
	obstacle.delete()

	check := s.slowPod("cloud", "check")
	assert.Equal(t, `["cloud-restore"]`, s.object(testenv.Kind("rbac.authorization.k8s.io/v1", "Role"), check.field(".spec.serviceAccountName")).field(".rules[0].resourceNames"))
	report := func(old, changed string) {
		record.patch(`stringData: {id: "00000001", manifest.json: %q}`, strings.Replace(manifest, old, changed, 1))
	}
	report(`"format":1`, `"format":2`)
	check.finish()
	cloud.waitStalled("BackupRefused", "format 2")
	report(`"keystone":"2025.1"`, `"keystone":"2026.1"`)
	cloud.waitStalled("BackupRefused", "keystone at release 2026.1")
	report(`"databases":["keystone"]`, `"databases":["other"]`)
	cloud.waitStalled("BackupRefused", "spec.services.keystone.database")
	assert.Empty(t, append(s.names(mariadbKind("MariaDB")), s.names(certificateKind)...))
	assert.Nil(t, obstacle.find())

	report("", "")
	restore := s.slowPod("cloud", "restore")
	assert.Empty(t, s.names(keystoneKind))
	restore.finish()
	cloud.waitReady().waitFor("Restored", "Done", "00000001")
	for name, key := range map[string]string{"cloud-admin-password": "password", "cloud-keystone-fernet-keys": "1", "cloud-ca": "tls.key"} {
		assert.NotEmpty(t, s.secret(name).value(key), name)
		assert.Equal(t, original.secret(name).value(key), s.secret(name).value(key), name)
	}
	assert.Empty(t, record.value("manifest.json"))

	// A manifest in Git may keep the field.
	cloud.delete().waitGone()
	s.object(steps.StatefulSetKind, "cloud-memcached").waitGone()
	s.cloud(spec, keystoneOnly, inS3).waitReady()
	assert.Empty(t, s.names(steps.JobKind, component("restore")))
}

func TestABackupHasEverySecretThatOutlivesItsCloud(t *testing.T) {
	s := newSpace(t)
	s.s3Secret()
	s.secret("ceph-admin").apply(`stringData: {userKey: %q}`, cephKey)
	full, err := os.ReadFile("../../docs/examples/full.yaml")
	require.NoError(t, err)
	_, spec, _ := strings.Cut(string(full), "\nspec:")
	cloud := s.object(controlPlaneKind, "cloud").apply("spec:%s", spec)
	s.service(catalog.Swift).waitFor("StorageReady", "JobRunning", "rings")
	s.builtRings("cloud-swift-rings", 1)
	cloud.waitReady().patch(`spec: {backup: {schedule: "@daily", %s}}`, inS3)
	var manifest struct{ Secrets map[string]any }
	require.NoError(t, json.Unmarshal([]byte(s.reportBackup("00000001", "2100-01-01T00:00:00Z")), &manifest))

	var kept []string
	for _, name := range s.names(steps.SecretKind) {
		suffix, ours := strings.CutPrefix(name, "cloud-")
		if !ours || suffix == "rabbitmq-default-user" { // The stand-in for RabbitMQ's operator sets no owner.
			continue
		}
		secret := s.secret(name).find()
		if secret == nil || len(secret.GetOwnerReferences()) > 0 {
			continue
		}
		// These are made anew from the CA.
		isLeaf := suffix != "ca" && secret.GetAnnotations()["cert-manager.io/certificate-name"] != ""
		if !isLeaf && suffix != "mariadb-tls" && suffix != "ca-bundle" {
			kept = append(kept, suffix)
		}
	}
	assert.Contains(t, kept, "nova-disks", "without it, a restored Nova refuses its servers' pool")
	assert.ElementsMatch(t, kept, slices.Collect(maps.Keys(manifest.Secrets)))
}
