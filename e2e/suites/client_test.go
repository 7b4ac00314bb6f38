//go:build e2e

package suites

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/command"
)

// osc runs the openstack command. No argument may hold a space.
func osc(t *testing.T, format string, args ...any) string {
	t.Helper()
	return strings.TrimSpace(output(t, oscCommand(format, args...)))
}

func oscCommand(format string, args ...any) command.Command {
	return command.New(append([]string{"openstack"}, strings.Fields(fmt.Sprintf(format, args...))...)...)
}

// column is one column of what the command shows.
func column(t *testing.T, name, format string, args ...any) string {
	t.Helper()
	return osc(t, format+" --format=value --column="+name, args...)
}

// shown decodes what the openstack command shows.
func shown[T any](t *testing.T, format string, args ...any) (result T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(osc(t, format+" --format=json", args...)), &result))
	return result
}

func awaitColumn(t *testing.T, name, want, format string, args ...any) {
	t.Helper()
	eventuallyOutput(t, oscCommand(format+" --format=value --column="+name, args...), want)
}

// changeCloud patches the ControlPlane, and waits for it.
func changeCloud(t *testing.T, format string, args ...any) {
	t.Helper()
	patchCloud(t, format, args...)
	waitCloudReady(t)
}

func tempFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
