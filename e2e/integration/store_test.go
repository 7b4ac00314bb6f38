package integration

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

// pushAndRestore stands in for External Secrets, whose real controllers run in the lab's suite security.
func pushAndRestore(s space) {
	pushes, restores := testenv.Kind("external-secrets.io/v1alpha1", "PushSecret"), testenv.Kind("external-secrets.io/v1", "ExternalSecret")
	const failure = `{conditions: [{type: Ready, status: "False", reason: Errored, message: sealed}]}`
	cloud := s.cloud(`secretStore: {name: bao, kind: ClusterSecretStore, restore: Required}`).waitFor("SecretsRestored", "Syncing")
	s.object(restores, "cloud-admin-password").patchStatus(failure)
	cloud.waitStalled("StoreFailed", "ClusterSecretStore bao", "c5c3/"+s.name+"/cloud/admin-password", "sealed")
	assert.Empty(s.t, s.names(steps.SecretKind), "generated in place of a restore")
	asked := s.names(restores)

	cloud.patch(`spec: {secretStore: {restore: Never}}`).waitReady().pass()
	var generated, pushed []string
	for _, name := range s.generatedSecrets() {
		generated = append(generated, name)
	}
	for _, name := range s.names(pushes) {
		pushed = append(pushed, s.object(pushes, name).field(".spec.selector.secret.name"))
	}
	slices.Sort(generated)
	assert.ElementsMatch(s.t, slices.Compact(generated), pushed)
	assert.ElementsMatch(s.t, asked, pushed)
	assert.Empty(s.t, s.names(restores))

	first := s.names(pushes)
	require.NotEmpty(s.t, first)
	s.object(pushes, first[0]).patchStatus(failure)
	cloud.waitFor("SecretsPushed", "StoreFailed", "Secret cloud-admin-password", "ClusterSecretStore bao", "sealed").waitReady()
	s.secret("cloud-admin-password").patch(`stringData: {password: another}`)
	s.object(pushes, first[0]).waitGone()
	assert.Len(s.t, s.names(pushes), len(first))
}

func TestARestoredPasswordGoesWithItsService(t *testing.T) {
	s := newSpace(t)
	restored := s.secret("cloud-glance-database-password").apply(`stringData: {password: restored}`)
	cloud := s.cloud(`deletionPolicy: Delete, services: {%s}`, withGlance).waitReady()
	assert.Equal(t, "restored", s.secret("cloud-glance-database").value("password"))

	cloud.patch(`spec: {services: {glance: {enabled: false}}}`).waitReady()
	restored.waitGone()
}
