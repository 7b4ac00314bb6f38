//go:build e2e

package suites

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

// TestFaults shows on the real programs what deployers are known to get wrong.
func TestFaults(t *testing.T) {
	runInTurn(t, []cloudTest{
		{"oslo.config reads any text back", osloReadsAnyText},
		{"every API rolls with no failed request, and a VM boots at once", everyAPIRollsQuietly},
		{"a pod that is stopped while it starts is not left to be killed", startingPodsStop},
		{"a VM boots while Neutron's processes that are gone hold OVN's events", bootsPastDeadRingNodes},
		{"a VM boots though Neutron never sends the news of its port", bootsPastUnsentEvents},
		{"a cloud runs on existing infrastructure with awkward passwords", cloudOnExistingInfrastructure},
		{"an OVN database keeps its quorum and its data", ovnKeepsQuorum},
		{"a chassis keeps its identity when its run directory is wiped", chassisKeepsIdentity},
		{"a new uplink replaces the old one", uplinkIsReplaced},
		{"a guest's link that is down is raised", loweredLinkIsRaised},
		{"tokens validate when one cache of three stops", tokensOutliveACache},
		{"a namespace goes while Keystone is down", namespaceGoesWithoutKeystone},
	})
}

// scratchNamespace lasts until the test ends, and enforces the restricted Pod Security profile.
func scratchNamespace(t *testing.T, name string) string {
	t.Helper()
	run(t, "kubectl", "create", "namespace", name)
	// Kubernetes first waits for the pods, and a worker that has lost its database uses all of its 90 seconds.
	t.Cleanup(func() { deleteNamespace(t, name, changeTimeout) })
	run(t, "kubectl", "label", "namespace", name, "pod-security.kubernetes.io/enforce=restricted")
	return name
}

func deleteNamespace(t *testing.T, name string, timeout time.Duration) {
	t.Helper()
	run(t, "kubectl", "delete", "namespace", name, "--ignore-not-found", "--timeout="+timeout.String())
}

func apply(t *testing.T, namespace, format string, args ...any) {
	t.Helper()
	require.NoError(t, cluster.Apply(context.Background(), fmt.Appendf(nil, format, args...), "--namespace", namespace))
}

func waitReadyIn(t *testing.T, namespace, resource, name string) {
	t.Helper()
	require.NoError(t, fixture.WaitReadyIn(context.Background(), cluster, t.Output(), namespace, resource, name, cloudTimeout))
}
