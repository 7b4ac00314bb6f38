package integration

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

// slowPod waits for a component's pod that has the tag testenv.TagSlow.
func (s space) slowPod(instance, name string) (pod handle) {
	s.t.Helper()
	s.until(func() (bool, string) {
		for _, candidate := range s.names(podKind, component(name)) {
			pod = s.object(podKind, candidate)
			if pod.field(`.metadata.labels.app\.kubernetes\.io/instance`) == instance && pod.field(".status.phase") == "Running" {
				return true, ""
			}
		}
		return false, "no pod " + name + " of " + instance + " is running"
	})
	return pod
}

func (h handle) finish() { h.patch(`metadata: {annotations: {%s: ""}}`, testenv.FinishAnnotation) }

func TestALoneServiceGoesThroughEachPhase(t *testing.T) {
	s := newSpace(t)
	keystone, api := s.loneKeystone("").waitReady(), s.deployment("keystone-api")
	const phase, command = ".status.upgrade.phase", ".spec.containers[0].command"
	old := s.only(podKind, "api").patch(`metadata: {finalizers: [example.com/draining]}`)

	keystone.patch(`spec: {release: "2026.1", image: {tag: %[1]s}, upgrade: {dump: {image: {tag: %[1]s}}}}`, testenv.TagSlow).waitField(phase, "BackingUp")
	dump := s.slowPod("keystone", "dump")
	assert.Contains(t, dump.field(command), `.sql.gz","keystone"]`)
	assert.Empty(t, s.names(steps.JobKind, component("check")))
	dump.finish()
	check := s.slowPod("keystone", "check")
	keystone.patch(`spec: {upgrade: {paused: true}}`).waitFor("Ready", "UpgradePaused")
	check.finish()
	check.waitField(".status.phase", "Succeeded")
	keystone.pass()
	assert.Empty(t, s.names(steps.JobKind, component("expand")))

	keystone.patch(`spec: {upgrade: {paused: null}}`).waitField(phase, "Expanding")
	expand := s.slowPod("keystone", "expand")
	assert.Contains(t, expand.field(command), "--expand")
	assert.Equal(t, "2/5 1", keystone.field(".status.upgrade.progress")+" "+api.field(".metadata.generation"))
	expand.finish()

	keystone.waitFor("Ready", "RollingOut", "old pods")
	keystone.patch(`spec: {release: "2025.1"}`).waitStalled("InvalidSpec", "schema of 2026.1 already")
	keystone.patch(`spec: {release: "2026.1"}`).waitFor("Ready", "RollingOut", "old pods")
	assert.Equal(t, "Rolling 2025.1", keystone.field(phase)+" "+keystone.field(".status.release"))
	old.patch(`metadata: {finalizers: null}`)
	keystone.waitField(phase, "Contracting")
	s.slowPod("keystone", "migrate").finish()

	keystone.waitReady()
	assert.Equal(t, "2026.1", keystone.field(".status.release")+keystone.field(phase))
	keystone.patch(`spec: {release: "2025.2"}`).waitStalled("InvalidSpec", "cannot be downgraded")
	assert.NotNil(t, s.object(claimKind, "keystone-dumps").find())
}

func TestACloudIsUpgradedOneServiceAtATime(t *testing.T) {
	s := newSpace(t)
	cloud, nova, neutron := s.cloud("").waitReady(), s.object(novaKind, "cloud-nova"), s.object(catalog.Neutron.GroupVersionKind(), "cloud-neutron")
	compute, libvirt := s.agents().object(steps.DaemonSetKind, "cloud-nova-compute"), s.agents().object(steps.DaemonSetKind, "cloud-nova-libvirt")

	cloud.patch(`spec: {release: "2025.2", services: {glance: {release: "2025.1"}, neutron: {image: {tag: %s}}}}`, testenv.TagFailing)
	s.until(func() (bool, string) {
		return neutron.field(".status.upgrade.phase") == "Checking", "Neutron has not begun"
	})
	s.until(func() (bool, string) {
		return len(s.names(steps.JobKind, component("check"))) == 1, "the earlier services' Jobs are not pruned"
	})
	s.only(steps.JobKind, "check").patch(`spec: {backoffLimit: 0}`)
	cloud.waitStalled("JobFailed", "upgrade to 2025.2, Checking", "cloud-neutron-check").pass()
	assert.Equal(t, "2/4 neutron", cloud.field(".status.upgrade.progress")+" "+cloud.field(".status.upgrade.service"))
	assert.Equal(t, "2025.2 2025.2 2025.1 2025.1 2025.1", cloud.field(".status.services[*].release"))
	assert.Equal(t, "1", s.deployment("cloud-neutron-api").field(".metadata.generation"))
	assert.Empty(t, nova.field(".spec.release"))

	// Keystone has no way back, so no other service moves either.
	cloud.patch(`spec: {release: "2025.1"}`).waitStalled("InvalidSpec", "keystone", "cannot be downgraded")

	conductor := s.only(podKind, "conductor").patch(`metadata: {finalizers: [example.com/draining]}`)
	cloud.patch(`spec: {release: "2025.2", services: {neutron: null}}`)
	nova.waitFor("ConductorReady", "RollingOut", "old pods")
	assert.Contains(t, s.deployment("cloud-nova-conductor").file("nova.conf"), "[upgrade_levels]\ncompute = auto\n")
	for _, waiting := range []handle{compute, libvirt, s.deployment("cloud-nova-api")} {
		assert.Contains(t, waiting.field(imageField), ":2025.1", waiting.id)
	}
	conductor.patch(`metadata: {finalizers: null}`)

	cloud.waitField(".status.services[*].release", "2025.2 2025.2 2025.1 2025.2 2025.2").waitField(".status.upgrade", "").waitReady()
	assert.Contains(t, compute.field(imageField), ":2025.2")
	assert.NotContains(t, s.deployment("cloud-nova-conductor").file("nova.conf")+compute.file("nova.conf"), "upgrade_levels")
}

func TestAnUpgradeIsGivenUpOnlyWhileTheSchemaIsOld(t *testing.T) {
	s := newSpace(t)
	keystone := s.loneKeystone("").waitReady()
	const slowly, back = `spec: {release: "2025.2", image: {tag: ` + testenv.TagSlow + `}, upgrade: {dump: {enabled: false}}}`, `spec: {release: null, image: null}`

	check := keystone.patch(slowly).slowPod("keystone", "check")
	keystone.patch(back).waitFor("Ready", "JobRunning", "has to finish first")
	check.finish()
	keystone.waitReady()
	check.waitGone()
	assert.Equal(t, "1", s.deployment("keystone-api").field(".metadata.generation")+keystone.field(".status.upgrade"))

	keystone.patch(slowly).slowPod("keystone", "check").finish()
	expand := s.slowPod("keystone", "expand")
	keystone.patch(back).waitFor("Ready", "JobRunning", "has to finish first")
	expand.finish()
	keystone.waitStalled("InvalidSpec", "schema of 2025.2 already")
}
