//go:build e2e

package suites

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/servers"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

// recoveries lists the notifications of this type that Masakari has dealt with.
func recoveries(kind string) command.Command {
	return oscCommand("notification list --filters type=%s;status=finished --format=value --column=notification_uuid", kind)
}

// isRecovered causes a failure, and waits until Masakari has dealt with a further notification of this type.
func isRecovered(t *testing.T, kind string, fail func()) {
	t.Helper()
	before := len(strings.Fields(output(t, recoveries(kind))))
	fail()
	eventually(t, cloudTimeout, func(ctx context.Context) error {
		now, err := command.Output(ctx, command.Local{}, recoveries(kind))
		if err == nil && len(strings.Fields(now)) <= before {
			return fmt.Errorf("no further notification of the type %s is finished", kind)
		}
		return err
	})
}

// killGuest takes the command that enters the libvirt of the server's host.
func killGuest(t *testing.T, server servers.Server, inLibvirt ...string) {
	t.Helper()
	pid := run(t, append(inLibvirt, "cat", "/run/libvirt/qemu/"+server.InstanceName+".pid")...)
	isRecovered(t, "VM", func() { run(t, append(inLibvirt, "bash", "-c", `kill -KILL "$0"`, pid)...) })
}

func deadVMIsRestarted(t *testing.T) {
	waitTrue(t, fixture.Namespace, "PoolsReady")
	cloud := connect(t)
	server, before := demoServer(t, cloud), lifeOf(t, cloud)
	osc(t, "server set --property HA_Enabled=True demo")

	killGuest(t, server, "kubectl", inPool, "exec", agentOn(t, server.Host, "nova", "libvirt"), "--namespace", fixture.AgentsNamespace, "--")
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
	isRecovered(t, "COMPUTE_HOST", func() {
		run(t, "kubectl", inPool, "taint", "node", worker, corev1.TaintNodeOutOfService+"=nodeshutdown:NoExecute")
	})

	server := demoServer(t, cloud)
	assert.Equal(t, otherNode[worker], server.Host)
	assert.Equal(t, "ACTIVE", server.Status)
	assert.NotEqual(t, before.boot, lifeOf(t, cloud).boot)
	t.Logf("the guest answered again %s after its host had failed", time.Since(failed).Round(time.Second))
	run(t, "kubectl", inPool, "delete", "node", worker)
}
