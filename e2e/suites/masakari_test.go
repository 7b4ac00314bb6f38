//go:build e2e

package suites

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

// awaitRecovery waits until Masakari has dealt with a notification of this type.
func awaitRecovery(t *testing.T, kind string) {
	t.Helper()
	eventuallyOutputWithin(t, cloudTimeout, oscCommand("notification list --filters type=%s --format=value --column=status", kind), "finished")
}

func deadVMIsRestarted(t *testing.T) {
	waitTrue(t, fixture.Namespace, "PoolsReady")
	cloud := connect(t)
	server, before := demoServer(t, cloud), lifeOf(t, cloud)
	osc(t, "server set --property HA_Enabled=True demo")

	inLibvirt := []string{"kubectl", inPool, "exec", agentOn(t, server.Host, "nova", "libvirt"), "--namespace", fixture.AgentsNamespace, "--"}
	pid := run(t, append(inLibvirt, "cat", "/run/libvirt/qemu/"+server.InstanceName+".pid")...)
	run(t, append(inLibvirt, "bash", "-c", `kill -KILL "$0"`, pid)...)
	awaitRecovery(t, "VM")
	assert.NotEqual(t, before.boot, lifeOf(t, cloud).boot)
}

func failedHostIsEvacuated(t *testing.T) {
	const worker = "node3" // The other has the pool's API server.
	cloud := connect(t)
	assert.ElementsMatch(t, []string{"node2", worker}, strings.Fields(column(t, "name", "segment host list hypervisors-%s", fixture.Pool)))
	if demoServer(t, cloud).Host != worker {
		osc(t, "server migrate --live-migration --wait demo")
	}
	require.Equal(t, worker, demoServer(t, cloud).Host)
	before := lifeOf(t, cloud)

	require.NoError(t, os.WriteFile(fixture.PowerSwitch, nil, 0o600))
	failed := time.Now()
	address := run(t, "kubectl", inPool, "get", "node", worker, `--output=jsonpath={.status.addresses[?(@.type=="InternalIP")].address}`)
	eventually(t, time.Minute, func(ctx context.Context) error {
		if ping(ctx, address) == nil {
			return errors.New("the lab has not stopped the node")
		}
		return nil
	})
	run(t, "kubectl", inPool, "taint", "node", worker, corev1.TaintNodeOutOfService+"=nodeshutdown:NoExecute")
	awaitRecovery(t, "COMPUTE_HOST")

	server := demoServer(t, cloud)
	assert.Equal(t, otherNode[worker], server.Host)
	assert.Equal(t, "ACTIVE", server.Status)
	assert.NotEqual(t, before.boot, lifeOf(t, cloud).boot)
	t.Logf("the guest answered again %s after its host had failed", time.Since(failed).Round(time.Second))
	run(t, "kubectl", inPool, "delete", "node", worker)
}
