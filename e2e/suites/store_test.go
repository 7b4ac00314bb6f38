//go:build e2e

package suites

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

const (
	vaultAddress = "127.0.0.1:8200"
	storedCloud  = `
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Secret, metadata: {name: vault}, stringData: {token: %q}}
- apiVersion: external-secrets.io/v1
  kind: SecretStore
  metadata: {name: vault}
  spec: {provider: {vault: {server: "http://%s", path: secret, version: v2, auth: {tokenSecretRef: {name: vault, key: token}}}}}
- apiVersion: c5c3.io/v1alpha1
  kind: ControlPlane
  metadata: {name: stored}
  spec:
    secretStore: {name: vault, restore: %s}
    rotation: {types: [database], gracePeriodDays: 0}
    services: {glance: {enabled: false}, neutron: {enabled: false}, nova: {enabled: false}}
`
)

// startProgram runs one of the lab's programs on the node until the test ends.
func startProgram(t *testing.T, variable string, env []string, args ...string) {
	program := exec.Command(os.Getenv(variable), args...) //nolint:gosec // The lab has built it.
	program.Env, program.SysProcAttr = append(os.Environ(), env...), &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	require.NoError(t, program.Start())
	t.Cleanup(func() {
		assert.NoError(t, program.Process.Kill())
		_ = program.Wait()
	})
}

func storeKeepsSecrets(t *testing.T) {
	token := rand.Text()
	startProgram(t, fixture.VaultVariable, []string{"VAULT_DEV_ROOT_TOKEN_ID=" + token}, "server", "-dev", "-dev-no-store-token", "-dev-listen-address="+vaultAddress)
	startProgram(t, fixture.ExternalSecretsVariable, nil, "--metrics-addr=0", "--concurrent=4")
	namespace := scratchNamespace(t, "stored")
	kept := func() map[string]map[string]string {
		secrets := map[string]map[string]string{}
		for _, secret := range get[corev1.SecretList](t, namespace, "secrets").Items {
			name, isLeaf := strings.TrimPrefix(secret.Name, "stored-"), secret.Data["ca.crt"] != nil && secret.Name != "stored-ca"
			if (secret.Labels["c5c3.io/service"] != "" && !isLeaf) || strings.HasSuffix(name, "-keys") {
				secrets[name] = secretData(t, namespace, secret.Name)
			}
		}
		return secrets
	}
	storeIsCurrent := func() {
		secrets := kept()
		require.GreaterOrEqual(t, len(secrets), 10)
		for name, want := range secrets {
			eventually(t, changeTimeout, func(ctx context.Context) error {
				var have struct {
					Data struct{ Data map[string]string }
				}
				text, err := command.Output(ctx, command.Local{}, command.New("curl", "--silent", "--fail", "--header", "X-Vault-Token: "+token,
					"http://"+vaultAddress+"/v1/secret/data/c5c3/"+namespace+"/stored/"+name))
				if err == nil && (json.Unmarshal([]byte(text), &have) != nil || !assert.ObjectsAreEqual(want, have.Data.Data)) {
					return fmt.Errorf("the store has another %s", name)
				}
				return err
			})
		}
	}

	// A store that is down keeps no cloud from starting.
	apply(t, namespace, storedCloud, token, "127.0.0.1:1", "Never")
	waitReadyIn(t, namespace, fixture.ControlPlanes, "stored")
	waitForConditionIn(t, namespace, fixture.ControlPlanes, "stored", "SecretsPushed", "StoreFailed", "SecretStore vault", "connection refused")
	apply(t, namespace, storedCloud, token, vaultAddress, "Never")
	waitForConditionIn(t, namespace, fixture.ControlPlanes, "stored", "SecretsPushed", "Done")
	storeIsCurrent()

	first := kept()
	run(t, "kubectl", "annotate", "--namespace", namespace, rotations+"/stored-placement-database", keystones+"/stored-keystone", "c5c3.io/rotate=now")
	run(t, "kubectl", "wait", "--namespace", namespace, rotations+"/stored-placement-database", "--timeout="+changeTimeout.String(),
		"--for=jsonpath={.status.currentCredentialID}=placement_r1")
	waitForConditionIn(t, namespace, rotations, "stored-placement-database", "Rotated", "Done")
	before := kept()
	for _, name := range []string{"placement-database-password", "keystone-fernet-keys"} {
		require.NotEqual(t, first[name], before[name], name)
	}
	storeIsCurrent()

	// Only the database is left, and nothing that opens it.
	issued := clientOf(t, namespace, "stored")("token", "issue", "--format=value", "--column=id")
	run(t, "kubectl", "delete", fixture.ControlPlanes, "stored", "--namespace", namespace, "--cascade=foreground")
	run(t, "kubectl", "delete", "secrets", "--namespace", namespace, "--all")
	apply(t, namespace, storedCloud, token, vaultAddress, "Required")
	waitReadyIn(t, namespace, fixture.ControlPlanes, "stored")
	after := kept()
	assert.Equal(t, before["ca"]["tls.key"], after["ca"]["tls.key"])
	delete(before, "ca") // cert-manager signs it again.
	delete(after, "ca")
	assert.Len(t, after, len(before))
	for name, want := range before {
		assert.True(t, maps.Equal(want, after[name]), "%s is restored as it was pushed", name)
	}
	clientOf(t, namespace, "stored")("token", "revoke", issued)
	assert.Empty(t, run(t, "kubectl", "get", "externalsecrets", "--namespace", namespace, "--output=name"))
}
