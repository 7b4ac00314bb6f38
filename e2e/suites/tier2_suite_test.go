//go:build e2e

package suites

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

// TestTier2 runs on docs/examples/specialised.yaml. Each service does its own job, through its own client.
func TestTier2(t *testing.T) {
	runInTurn(t, []cloudTest{
		{"ceilometer sends a VM's CPU time to prometheus", cpuTimeReachesPrometheus},
		{"aodh calls a webhook", alarmsCallAWebhook},
		{"cloudkitty prices the VM", usageGetsAPrice},
		{"mistral calls nova, for triggers too", workflowCallsNova},
		{"zaqar keeps a message in valkey", messageIsClaimed},
		{"vitrage shows the VM on its host", topologyShowsTheVM},
		{"trove registers a datastore", datastoreIsRegistered},
		{"cyborg reports a device to placement", deviceReachesPlacement},
		{"watcher plans a migration", auditYieldsAPlan},
		{"blazar leases a host to a VM", leaseTakesAVM},
		{"masakari restarts a VM whose process has died", deadVMIsRestarted},
		{"each upgrade check passes", upgradeChecksPass},
		{"no pod has crashed, and no queue grows for ever", nothingPilesUp},
		{"masakari evacuates a failed host", failedHostIsEvacuated},
		{"disabled services take their wiring along", wiringGoesWithItsService},
	})
}

func upgradeChecksPass(t *testing.T) {
	for _, workload := range []string{"ceilometer-notification", "aodh-api", "cloudkitty-api", "zaqar-api", "masakari-api", "blazar-api", "watcher-api", "cyborg-api", "vitrage-api", "trove-api"} {
		service, _, _ := strings.Cut(workload, "-")
		check := []string{service + "-status", "--config-file", "/etc/c5c3/" + service + ".conf"}
		if service == "trove" {
			check = []string{"python3", "/etc/c5c3/launch.py", "trove-status"}
		}
		// A warning makes it exit with 1.
		results := inPod(t, fixture.Namespace, "deployment/cloud-"+workload, append([]string{"bash", "-c", `"$@" upgrade check || [ $? = 1 ]`, "-"}, check...)...)
		assert.Contains(t, results, "Result: Success", service)
	}
}

func nothingPilesUp(t *testing.T) {
	pods := slices.Concat(get[corev1.PodList](t, fixture.Namespace, "pods").Items, get[corev1.PodList](t, fixture.AgentsNamespace, inPool, "pods").Items)
	for _, pod := range pods {
		for _, container := range pod.Status.ContainerStatuses {
			assert.Zero(t, container.RestartCount, pod.Name)
		}
	}
	noZombiesPileUp(t)
	containersHearSIGTERM(t)
	eventually(t, changeTimeout, func(context.Context) error {
		for line := range strings.Lines(inPod(t, fixture.Namespace, "cloud-rabbitmq-server-0", "rabbitmqctl", "list_queues", "--silent", "--vhost=notifications", "name", "policy", "consumers", "messages_ready")) {
			if queue := strings.Fields(line); queue[1] != "message-life" || (queue[2] != "0" && queue[3] != "0") {
				return fmt.Errorf("a queue's messages never expire, or wait for a listener: %s", line)
			}
		}
		return nil
	})
}

func wiringGoesWithItsService(t *testing.T) {
	wiring := func(service string) string {
		return run(t, "kubectl", "get", service, "cloud-"+service, "--namespace", fixture.Namespace, "--output=jsonpath={.spec.notifications}{.spec.scheduler.filters}")
	}
	require.Contains(t, wiring("nova"), "LeaseFilter")
	require.Contains(t, wiring("glance"), "notifications_ceilometer")

	patchCloud(t, `services: {aodh: null, blazar: null, ceilometer: null, cloudkitty: null, cyborg: null, masakari: null, mistral: null, trove: null, vitrage: null, watcher: null, zaqar: null}`)
	waitCloudReady(t)
	for _, service := range []string{"keystone", "glance", "neutron", "cinder", "nova"} {
		assert.Empty(t, wiring(service), service)
	}
	run(t, "kubectl", inPool, "wait", "--for=delete", "daemonsets", "--namespace", fixture.AgentsNamespace, "--selector=app.kubernetes.io/name in (ceilometer, cyborg, masakari)", "--timeout=3m")
	assert.Contains(t, run(t, "kubectl", "get", "pvc", "--namespace", fixture.Namespace, "--output=name"), "cloud-ceilometer-prometheus")
	bootsAnother(t)
}
