package integration

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

var update = flag.Bool("update", false, "rewrite testdata/revisions.txt")

// TestANewOperatorVersionRestartsNothing pins each pod template, and through it each file that the pod gets.
// A difference here restarts that pod in every user's cloud when they upgrade the operator.
func TestANewOperatorVersionRestartsNothing(t *testing.T) {
	t.Parallel()
	s := space{shared, t, "pinned"}
	s.object(namespaceKind, s.name).apply(`spec: {}`)
	for _, service := range catalog.All() {
		s.secret(service.Name+"-database").apply(`stringData: {host: %s, username: user, password: password}`, s.host("mariadb"))
		s.secret(service.Name + "-messaging").apply(`stringData: {username: user, password: password, vhost: vhost}`)
		s.secret(service.Name + "-login").apply(`stringData: {id: id, secret: secret}`)
	}
	for _, name := range []string{"heat-user", "heat-domain", "heat-trustee", "magnum-user", "magnum-domain", "aodh-user", "mistral-user", "zaqar-trustee", "masakari-user", "blazar-user", "trove-user"} {
		s.secret(name).apply(`stringData: {username: user, password: password}`)
	}
	// These would be random.
	const key = "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="
	for service, names := range map[string]string{
		"barbican": "kek", "heat": "auth_encryption_key", "swift": "swift_hash_path_prefix swift_hash_path_suffix", "horizon": "SECRET_KEY", "designate": "rndc.key",
		"octavia":    "server-ca.crt server-ca.key client.crt client.key server_certs_key_passphrase heartbeat_key",
		"ceilometer": "password hash", "zaqar": "secret_key password", "trove": "taskmanager_rpc_encr_key inst_rpc_key_encr_key module_aes_cbc_key",
	} {
		labels, err := json.Marshal(map[string]string{
			engine.ManagedByLabel: service + "-operator", engine.OwnerKindLabel: strings.ToUpper(service[:1]) + service[1:],
			engine.OwnerNamespaceLabel: s.name, engine.OwnerNameLabel: service,
		})
		require.NoError(t, err)
		s.secret(service+"-keys").apply(`{metadata: {labels: %s}, stringData: {%s: %s}}`, labels, strings.ReplaceAll(names, " ", ": "+key+", "), key)
	}
	s.builtRings("swift-rings", 3)
	s.secret("netapp").apply(`stringData: {netapp_login: user, netapp_password: password}`)
	s.secret("keystone-admin").apply(`stringData: {password: password}`)
	s.cephSecret("ceph", cephKey)
	s.secret("metadata").apply(`stringData: {password: password}`)

	examples, err := os.ReadFile("../../docs/examples/services.yaml")
	require.NoError(t, err)
	for document := range strings.SplitSeq(string(examples), "\n---\n") {
		object := &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal([]byte(document), object))
		object.SetNamespace(s.name)
		require.NoError(t, s.Client.Create(t.Context(), object))
	}
	for _, service := range catalog.All() {
		// Cortex needs upstream's CRDs, and a data plane has no workload.
		if service.Name != catalog.Cortex.Name && service.Name != catalog.DataPlane.Name {
			s.object(service.GroupVersionKind(), service.Name).waitReady()
		}
	}

	s.assertOptionsAreCurrent()

	var revisions strings.Builder
	for _, kind := range []schema.GroupVersionKind{steps.DeploymentKind, steps.StatefulSetKind, steps.DaemonSetKind} {
		for _, workload := range append(s.list(kind), s.agents().list(kind)...) {
			revision, _, _ := unstructured.NestedString(workload.Object, "spec", "template", "metadata", "annotations", "c5c3.io/revision")
			fmt.Fprintln(&revisions, revision, workload.GetName())
		}
	}
	const pinned = "testdata/revisions.txt"
	if *update {
		require.NoError(t, os.WriteFile(pinned, []byte(revisions.String()), 0o644))
	}
	want, err := os.ReadFile(pinned)
	require.NoError(t, err)
	assert.Equal(t, string(want), revisions.String(), "if the restart is worth it, run this test with -update")
	assert.Contains(t, s.deployment("nova-conductor").file("nova.conf"), "rabbit_quorum_queue = true\n", "a queue's type cannot change")
}
