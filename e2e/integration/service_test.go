package integration

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const imageField = ".spec.template.spec.containers[0].image"

func TestBadSecretsAreNamedAndFixingThemIsEnough(t *testing.T) {
	s := newSpace(t)
	keystone := s.object(keystoneKind, "keystone").apply(`spec: {database: {secretRef: {name: database}}}`)
	keystone.waitStalled("SecretMissing", "Secret database", "spec.database.secretRef")

	s.secret("database").apply(`stringData: {host: db, username: service}`)
	keystone.waitStalled("SecretKeyMissing", `"password"`)
	s.databaseSecret("ends with a newline\n")
	keystone.waitStalled("SecretKeyInvalid", `"password"`, "line break")
	s.secret("database").apply(`stringData: {host: "db/other?x=", username: service, password: secret}`)
	keystone.waitStalled("SecretKeyInvalid", `"host"`)
	assert.Empty(t, s.names(steps.JobKind))

	s.databaseSecret("good")
	keystone.waitReady()
	assert.Empty(t, keystone.field(`.status.conditions[?(@.type=="Stalled")]`))
}

func TestAChangedSecretRollsThePodsAndMigratesNothing(t *testing.T) {
	s := newSpace(t)
	keystone, api := s.loneKeystone("").waitReady(), s.deployment("keystone-api")
	pod, jobs := s.only(podKind, "api"), s.only(steps.JobKind, "migrate").field(".metadata.uid")
	oldFiles := s.secret(api.field(`.spec.template.spec.volumes[?(@.name=="files")].secret.secretName`))

	s.databaseSecret(`a$b${c}$$ p@:/#%41,+`)
	pod.waitGone()
	keystone.waitReady()

	assert.Contains(t, api.file("database.cnf"), `password = "a$b${c}$$ p@:/#%41,+"`)
	assert.NotContains(t, api.file("keystone.conf"), "%", "Alembic would read it as an interpolation")
	assert.Equal(t, "0", api.field(".spec.strategy.rollingUpdate.maxUnavailable"))
	oldFiles.waitGone()
	for _, job := range s.list(steps.JobKind) {
		assert.Equal(t, jobs, string(job.GetUID()))
	}
}

func TestANewlineInAnOverrideIsRefusedAndThePodsStay(t *testing.T) {
	s := newSpace(t)
	keystone, api := s.loneKeystone(`config: {token: {expiration: 7200}}`).waitReady(), s.deployment("keystone-api")
	assert.Contains(t, api.file("keystone.conf"), "[token]\nexpiration = 7200\n")

	keystone.patch(`spec: {config: {DEFAULT: {debug: "false\nadmin_token = x"}}}`).waitStalled("InvalidSpec", "spec.config", "DEFAULT.debug")
	assert.Equal(t, "1", api.field(".metadata.generation"))
}

func TestAnImageThatCannotBePulledIsNamed(t *testing.T) {
	for _, tag := range []string{testenv.TagUnpullable, testenv.TagUnpullableAfterJobs} {
		t.Run(tag, func(t *testing.T) {
			s := newSpace(t)
			keystone := s.loneKeystone("").waitReady()
			serving := s.only(podKind, "api")

			keystone.patch(`spec: {image: {tag: %s}}`, tag).waitStalled("ImageUnavailable", "keystone:"+tag)
			assert.NotNil(t, serving.find(), "the old pod")

			keystone.patch(`spec: {image: null}`).waitReady()
		})
	}
}

func TestAFailedMigrationHoldsTheAPIUntilItsInputChanges(t *testing.T) {
	s := newSpace(t)
	keystone, api := s.loneKeystone("").waitReady(), s.deployment("keystone-api")
	s.only(steps.JobKind, "migrate").delete().waitGone()

	keystone.patch(`spec: {image: {tag: %s}}`, testenv.TagFailing)
	job := s.only(steps.JobKind, "migrate")
	assert.Equal(t, strconv.Itoa(workload.JobRetries), job.field(".spec.backoffLimit"))
	job.patch(`spec: {backoffLimit: 0}`) // The pauses between its retries take minutes.

	keystone.waitStalled("JobFailed", "Job "+job.id, "exited with 1", "the migration failed", `password = "***"`)
	assert.NotContains(t, keystone.field(".status"), "the-databases-password")
	assert.Equal(t, "1", api.field(".metadata.generation"))

	keystone.patch(`spec: {image: {tag: mended}}`).waitReady()
	assert.Equal(t, "ghcr.io/c5c3/keystone:mended", api.field(imageField))
	job.waitGone()
}

func TestANewKeystoneStartsBesideItsBootstrapAndIsReadyAfterIt(t *testing.T) {
	s := newSpace(t)
	s.secret("admin").apply(`stringData: {password: the-admins-password}`)
	keystone := s.loneKeystone(`image: {tag: %s}, bootstrap: {adminPasswordSecretRef: {name: admin, key: password}}`, testenv.TagSlow)
	s.only(podKind, "migrate").waitField(".status.phase", "Running").finish()
	keystone.waitField(`.status.conditions[?(@.type=="APIReady")].status`, "True").waitFor("Ready", "JobRunning", "bootstrap")
	s.only(podKind, "bootstrap").waitField(".status.phase", "Running").finish()
	keystone.waitReady()
}

func TestAFinishedJobThatIsDeletedDoesNotRunAgain(t *testing.T) {
	s := newSpace(t)
	keystone := s.loneKeystone("").waitReady()
	s.only(steps.JobKind, "migrate").delete().waitGone()

	keystone.pass()
	assert.Empty(t, s.names(steps.JobKind))
	keystone.waitReady()
}

func TestARunningMigrationIsNotServedCutShortOrJoined(t *testing.T) {
	s := newSpace(t)
	keystone := s.loneKeystone(`image: {tag: %s}`, testenv.TagSlow)
	job, pod := s.only(steps.JobKind, "migrate"), s.only(podKind, "migrate").waitField(".status.phase", "Running")

	services := s.list(steps.ServiceKind)
	require.NotEmpty(t, services)
	for _, service := range services {
		selector := labels.Set{}
		for key, value := range service.Object["spec"].(map[string]any)["selector"].(map[string]any) {
			selector[key] = value.(string)
		}
		assert.False(t, selector.AsSelector().Matches(labels.Set(pod.find().GetLabels())), "Service %s selects the Job's pod", service.GetName())
	}

	keystone.patch(`spec: {image: {tag: next}}`).waitFor("DatabaseReady", "JobRunning", job.id, "has to finish first")
	assert.Equal(t, []string{job.id}, s.names(steps.JobKind))
	assert.Nil(t, s.deployment("keystone-api").find())

	pod.patch(`metadata: {annotations: {%s: ""}}`, testenv.FinishAnnotation)
	keystone.waitReady()
}

func TestKeystoneIsNotReadyWithoutItsDatabase(t *testing.T) {
	s := newSpace(t)
	keystone := s.loneKeystone("").waitReady()
	pod := s.only(podKind, "api")

	s.change(func(w *world) { w.databaseDown = true })
	keystone.poke().waitFor("Ready", "DatabaseUnreachable", s.host("mariadb"))
	assert.NotNil(t, pod.find())

	s.change(func(w *world) { w.databaseDown = false })
	keystone.waitReady()
}

func TestKeystoneServesOneRequestAtATimeInEachProcess(t *testing.T) {
	s := newSpace(t)
	s.loneKeystone(`workers: 3`).waitReady()
	assert.Contains(t, s.deployment("keystone-api").field(".spec.template.spec.containers[0].command[*]"), " --processes 3 --threads 1 ",
		"with threads, a request can get the roles of another's token")
}

func TestTooFewFernetKeysAreRefusedWithTheArithmetic(t *testing.T) {
	s := newSpace(t)
	keystone := s.loneKeystone(`config: {token: {expiration: 86400}}, fernet: {rotationSchedule: "0 */8 * * *", maxActiveKeys: 3}`)
	keystone.waitStalled("InvalidSpec", "spec.fernet.maxActiveKeys", "need 11", "24h0m0s", "48h0m0s", "8h0m0s")
	keystone.patch(`spec: {fernet: {maxActiveKeys: 11}}`).waitReady()
}

func TestAFernetRotationKeepsTheKeysAndThePods(t *testing.T) {
	s := newSpace(t)
	keystone, keys := s.loneKeystone("").waitReady(), s.secret("keystone-fernet-keys")
	staged, primary := keys.value("0"), keys.value("1")

	// The schedule's last turn was missed.
	keys.patch(`metadata: {annotations: {c5c3.io/rotation-history: '{"rotated":"2020-01-01T00:00:00Z"}'}}`)
	keystone.waitField(".status.fernet.activeKeys", "3").pass()

	assert.Equal(t, primary, keys.value("1"))
	assert.Equal(t, staged, keys.value("2"))
	assert.NotEqual(t, staged, keys.value("0"))
	assert.Empty(t, keys.value("3"), "a second rotation")
	assert.Equal(t, "1", s.deployment("keystone-api").field(".metadata.generation"))
}

func TestLostKeysAreNotReplacedInSilence(t *testing.T) {
	s := newSpace(t)
	keystone, keys := s.loneKeystone("").waitReady(), s.secret("keystone-credential-keys")
	staged, primary := keys.value("0"), keys.value("1")

	keys.delete()
	keystone.waitStalled("KeysLost", keys.id)
	keys.apply(`stringData: {"0": %q, "1": %q}`, staged, primary)
	keystone.waitReady()
	assert.Equal(t, primary, keys.value("1"))
}

func TestDriftIsRepairedUnlessPaused(t *testing.T) {
	s := newSpace(t)
	keystone, api := s.loneKeystone(`replicas: 2`).waitReady(), s.deployment("keystone-api")

	api.patch(`spec: {replicas: 5}`).waitField(".spec.replicas", "2")
	s.object(steps.ServiceKind, "keystone").delete().waitField(".spec.ports[0].port", "5000")

	keystone.patch(`metadata: {annotations: {c5c3.io/paused: "true"}}`).waitFor("Paused", "Paused")
	api.delete().waitGone()
	keystone.pass()
	assert.Nil(t, api.find())

	keystone.patch(`metadata: {annotations: {c5c3.io/paused: null}}`)
	api.waitField(".status.availableReplicas", "2")
}

func TestAnAutoscalerIsNotFought(t *testing.T) {
	s := newSpace(t)
	keystone, api := s.loneKeystone(`autoscaling: {minReplicas: 2, maxReplicas: 6}`).waitReady(), s.deployment("keystone-api")
	assert.Equal(t, "6", s.object(steps.AutoscalerKind, "keystone-api").field(".spec.maxReplicas"))

	scale := empty(autoscalingv1.SchemeGroupVersion.WithKind("Scale"))
	require.NoError(t, s.Client.SubResource("scale").Patch(t.Context(), api.named(),
		client.RawPatch(types.MergePatchType, []byte(`{"spec":{"replicas":4}}`)), client.WithSubResourceBody(scale), client.FieldOwner("autoscaler")))
	keystone.patch(`spec: {config: {DEFAULT: {debug: true}}}`).waitReady()
	assert.Equal(t, "4", api.field(".spec.replicas"))

	keystone.patch(`spec: {autoscaling: null}`).waitReady()
	assert.Equal(t, "1", api.field(".spec.replicas"))
	assert.Empty(t, s.names(steps.AutoscalerKind))
}

func TestSomeoneElsesObjectIsNotTakenOver(t *testing.T) {
	s := newSpace(t)
	theirs := s.object(steps.ServiceKind, "keystone").apply(`spec: {ports: [{port: 80}]}`)
	keystone := s.loneKeystone("").waitStalled("NameTaken", "Service keystone")
	assert.Equal(t, "80", theirs.field(".spec.ports[*].port"))

	theirs.delete()
	keystone.poke().waitReady()
}

func (s space) loneGlance(more string) handle {
	s.databaseSecret("the-databases-password")
	s.secret("login").apply(`stringData: {id: an-id, secret: a-secret}`)
	return s.object(glanceKind, "glance").apply(`spec: {database: {secretRef: {name: database}},
  keystone: {authUrl: "http://keystone:5000/v3", appCredentialRef: {name: login}}, %s}`, more)
}

func TestDependsOnHoldsTheMigration(t *testing.T) {
	s := newSpace(t)
	glance := s.loneGlance(`dependsOn: [{kind: Keystone, name: keystone}]`).waitFor("Ready", "DependencyMissing", "Keystone keystone")
	keystone := s.loneKeystone(`image: {tag: %s}`, testenv.TagUnpullable)
	glance.waitFor("Ready", "DependencyNotReady")
	assert.Empty(t, s.names(steps.JobKind, client.MatchingLabels{workload.AppLabel: "glance"}))

	keystone.patch(`spec: {image: null}`)
	glance.waitReady()
}

func TestGlanceReplicasNeedASharedVolume(t *testing.T) {
	s := newSpace(t)
	glance := s.loneGlance(`replicas: 2`).waitStalled("VolumeNotShared", "ReadWriteMany")
	s.deployment("glance-api").waitField(".status.availableReplicas", "1")
	assert.Equal(t, metav1.ConditionFalse, glance.condition("StorageReady").Status)

	other := shared.space(t)
	other.loneGlance(`replicas: 2, storage: {file: {accessMode: ReadWriteMany}}`).waitReady()
	assert.Equal(t, "2", other.deployment("glance-api").field(".status.availableReplicas"))
}

func TestGlancesVolumeIsReplacedOnlyWhileItHoldsNothing(t *testing.T) {
	s := newSpace(t)
	glance, volume := s.loneGlance(`storage: {file: {storageClass: typo}}`).waitReady(), s.object(claimKind, "glance-images")

	// A real pod would be waiting for the volume, and would not hold the claim.
	glance.patch(`spec: {replicas: 0}`).waitReady().patch(`spec: {storage: {file: {storageClass: right}}}`).waitReady()
	assert.Equal(t, "right", volume.field(".spec.storageClassName"))

	uid := volume.patch(`spec: {volumeName: a-volume}`).field(".metadata.uid")
	glance.waitField(".status.completed.glance-images", "bound")
	glance.patch(`spec: {storage: {file: {storageClass: other}}}`).waitStalled("InvalidSpec", "glance-images")
	assert.Equal(t, uid, volume.field(".metadata.uid"))

	volume.delete().waitGone()
	glance.waitStalled("DataLost", "glance-images")
	assert.Nil(t, volume.find())

	uid = volume.apply(`spec: {accessModes: [ReadWriteOnce], storageClassName: right, resources: {requests: {storage: 10Gi}},
  dataSource: {kind: PersistentVolumeClaim, name: backup}}`).field(".metadata.uid")
	glance.waitStalled("InvalidSpec", "glance-images").patch(`spec: {storage: {file: {storageClass: right}}}`).waitReady()
	assert.Equal(t, uid, volume.field(".metadata.uid"), "the claim that restores the images")
}

func TestRetainCountsEvenWhileAStepIsStuck(t *testing.T) {
	s := newSpace(t)
	glance := s.loneGlance(`deletionPolicy: Delete`).waitReady()
	glance.patch(`spec: {deletionPolicy: Retain, image: {tag: "2019.1"}}`).waitStalled("InvalidSpec").delete().waitGone()
	s.deployment("glance-api").waitGone()
	assert.Equal(t, "Pending", s.object(claimKind, "glance-images").field(".status.phase")+s.object(claimKind, "glance-images").field(".metadata.deletionTimestamp"))
}

func TestGlanceLetsGoOfItsVolumeToChangeNodes(t *testing.T) {
	s := newSpace(t)
	glance, api := s.loneGlance(``).waitReady(), s.deployment("glance-api")
	const maxUnavailable = ".spec.strategy.rollingUpdate.maxUnavailable"
	old := s.only(podKind, "api").patch(`metadata: {finalizers: [example.com/slow]}`)

	glance.patch(`spec: {nodeSelector: {disk: ssd}}`)
	api.waitField(maxUnavailable, "100%")
	old.patch(`metadata: {finalizers: null}`).waitGone()
	api.waitField(maxUnavailable, "0")
}
