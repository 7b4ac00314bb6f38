//go:build e2e

package suites

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

// noZombiesPileUp allows for those of a few checks that timed out. A check that leaves one each time leaves hundreds.
func noZombiesPileUp(t *testing.T) {
	zombies := map[string]int{}
	for line := range strings.Lines(run(t, "ps", "-e", "-o", "state=,ppid=,comm=")) {
		if strings.HasPrefix(line, "Z") {
			zombies[line]++
		}
	}
	for process, count := range zombies {
		assert.Less(t, count, 20, process)
	}
}

// firstProcess finds, in /proc/*/status, the name and the blocked and caught signals of a container's process 1.
var firstProcess = regexp.MustCompile(`Name:\t(.*)\nNSpid:.*\d\t1\nSigBlk:\t(\w+)\nSigCgt:\t(\w+)`)

// containersHearSIGTERM looks for pods that would sit out their grace period. It outwaits running Jobs.
func containersHearSIGTERM(t *testing.T) {
	// Nova's guard has a grace of one second, and HAProxy is stopped by its hook.
	excused := map[string]bool{"sleep": true, "haproxy": true}
	eventually(t, time.Minute, func(context.Context) (deaf error) {
		// Without the pipe, a process that ends meanwhile would fail the command.
		status := run(t, "bash", "-c", `cat /proc/[0-9]*/status | grep -E '^(Name|NSpid|SigBlk|SigCgt):'`)
		processes := firstProcess.FindAllStringSubmatch(status, -1)
		if len(processes) == 0 {
			return errors.New("no container is visible")
		}
		for _, process := range processes {
			blocked, blockedErr := strconv.ParseUint(process[2], 16, 64)
			caught, caughtErr := strconv.ParseUint(process[3], 16, 64)
			deaf = errors.Join(deaf, blockedErr, caughtErr)
			if (blocked|caught)&(1<<(syscall.SIGTERM-1)) == 0 && !excused[process[1]] {
				deaf = errors.Join(deaf, fmt.Errorf("%s ignores SIGTERM as process 1", process[1]))
			}
		}
		return deaf
	})
}

// startingPodsStop deletes a pod as soon as it runs, as two changes in a row do. A worker that missed the signal
// would take work for its grace period, and then be killed in the middle of it.
func startingPodsStop(t *testing.T) {
	for _, name := range []string{"cloud-nova-conductor", "cloud-nova-api"} {
		t.Run(name, func(t *testing.T) {
			// Without the labels it gets no requests.
			pod := corev1.Pod{
				TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}, ObjectMeta: metav1.ObjectMeta{Name: "starting-" + name},
				Spec: get[appsv1.Deployment](t, fixture.Namespace, "deployment", name).Spec.Template.Spec,
			}
			container := &pod.Spec.Containers[0]
			// The kubelet never checks a pod that was deleted before it ran. A check that waits would hold the API's stop.
			container.StartupProbe, container.ReadinessProbe = nil, nil
			// That makes its start outlast the five seconds for which an API goes on serving.
			container.Resources = corev1.ResourceRequirements{Limits: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("150m")}}
			text, err := json.Marshal(pod)
			require.NoError(t, err)
			apply(t, fixture.Namespace, "%s", text)
			run(t, "kubectl", "wait", "pod", pod.Name, "--namespace", fixture.Namespace, "--for=jsonpath={.status.phase}=Running", "--timeout=2m")

			deleted := time.Now()
			run(t, "kubectl", "delete", "pod", pod.Name, "--namespace", fixture.Namespace)
			assert.Less(t, time.Since(deleted), time.Duration(*pod.Spec.TerminationGracePeriodSeconds)*time.Second, "it was killed")
		})
	}
}
