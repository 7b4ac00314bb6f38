package integration

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/c5c3/c5c3/lib-common/steps"
)

func TestOVNMembersResolveBeforeTheyAreReadyAndGrowWithoutARestart(t *testing.T) {
	s := newSpace(t)
	ovn := s.object(ovnKind, "ovn").apply(`spec: {}`).waitReady()
	first := s.object(podKind, "ovn-nb-0").field(".metadata.uid")
	assert.Equal(t, "true", s.object(steps.ServiceKind, "ovn-nb-members").field(".spec.publishNotReadyAddresses"))
	assert.Equal(t, "Parallel", s.object(steps.StatefulSetKind, "ovn-nb").field(".spec.podManagementPolicy"))

	ovn.patch(`spec: {northbound: {replicas: 3}}`).waitReady()
	assert.Equal(t, first, s.object(podKind, "ovn-nb-0").field(".metadata.uid"))
	assert.Contains(t, ovn.field(".status.endpoints.northbound"), "tcp:"+s.host("ovn-nb-2.ovn-nb-members")+":6641")

	ovn.delete().waitGone()
	s.object(steps.StatefulSetKind, "ovn-nb").waitGone()
	s.object(namespaceKind, s.agents().name).waitGone()
	assert.Len(t, s.names(claimKind), 4, "the databases' volumes")
}

func TestOnlyAllowedImagesRunPrivileged(t *testing.T) {
	s := newSpace(t)
	ovn := s.object(ovnKind, "ovn").apply(`spec: {ovsImage: {repository: ghcr.io/c5c3-other/ovn}}`)
	ovn.waitStalled("ImageNotAllowed", "ghcr.io/c5c3-other/ovn", "agentImages")
	assert.Nil(t, s.agents().object(steps.DaemonSetKind, "ovn-ovs").find())
}

func TestANewNorthboundDatabaseIsReported(t *testing.T) {
	s := newSpace(t)
	ovn := s.object(ovnKind, "ovn").apply(`spec: {}`).waitReady()
	s.change(func(w *world) { w.databaseEmpty = true })
	ovn.poke().waitStalled("DataLost", "northbound")
}

func TestALentAgentsNamespaceStays(t *testing.T) {
	s := newSpace(t)
	lent := s.object(namespaceKind, s.agents().name).apply(`spec: {}`)
	ovn := s.object(ovnKind, "ovn").apply(`spec: {}`).waitStalled("NameTaken", lent.id)
	lent.patch(`metadata: {labels: {c5c3.io/agents-for: %s}}`, s.name)

	ovn.waitReady().delete().waitGone()
	assert.Equal(t, "Active", lent.field(".status.phase"))
	assert.Empty(t, s.agents().names(steps.DaemonSetKind))
}

func TestAnOVNChassisSaysThatItHasNoEffect(t *testing.T) {
	newSpace(t).object(ovnKind.GroupVersion().WithKind("OVNChassis"), "node1").apply(`spec: {hostname: node1}`).waitStalled("NotSupported", "OVNChassis")
}
