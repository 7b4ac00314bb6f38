//go:build e2e

package suites

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/command"
)

func podCommand(namespace, target string, args ...string) command.Command {
	return command.New(append([]string{"kubectl", "exec", "--quiet", target, "--namespace", namespace, "--"}, args...)...)
}

// reading gives a pod's command its standard input. About one in twenty that go through kubectl exec arrive empty.
func reading(input string, args ...string) []string {
	return append([]string{"sh", "-c", `echo "$0" | base64 --decode | "$@"`, base64.StdEncoding.EncodeToString([]byte(input))}, args...)
}

func inPod(t *testing.T, namespace, target string, args ...string) string {
	t.Helper()
	return output(t, podCommand(namespace, target, args...))
}

// python runs a script from testdata in a pod, with the libraries of that pod's image.
func python(t *testing.T, namespace, target, script, input string, args ...string) string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("testdata", script))
	require.NoError(t, err)
	return inPod(t, namespace, target, append(reading(input, "python3", "-c", string(source)), args...)...)
}

// clientOf returns the openstack command, logged in with the clouds.yaml that a ControlPlane publishes.
func clientOf(t *testing.T, namespace, cloud string) func(args ...string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range secretData(t, namespace, cloud+"-admin-clouds") {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return func(args ...string) string {
		t.Helper()
		return run(t, append([]string{"env", "OS_CLIENT_CONFIG_FILE=" + dir + "/clouds.yaml", "OS_CACERT=" + dir + "/cacert", "openstack", "--os-cloud=admin"}, args...)...)
	}
}
