package steps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
)

const (
	logLines = 3
	logBytes = 600
)

// Crash is the answer of a rollout whose container has failed, and is not ready since.
type Crash struct {
	error
	ExitCode int32
	// Output is its termination message, or the end of its log.
	Output string
}

func (c *Crash) Unwrap() error { return c.error }

// diagnose says why one of the pods is stuck, or returns nil if none is known to be.
func diagnose(p *engine.Pass, pods []*corev1.Pod) error {
	for _, pod := range pods {
		for _, condition := range pod.Status.Conditions {
			if condition.Type == corev1.PodScheduled && condition.Reason == corev1.PodReasonUnschedulable {
				return engine.Waiting("Unschedulable", "no node can run pod %s: %s", pod.Name, condition.Message)
			}
		}
		for _, container := range containerStatuses(pod) {
			if err := diagnoseContainer(p, pod, container); err != nil {
				return err
			}
		}
	}
	return nil
}

func diagnoseContainer(p *engine.Pass, pod *corev1.Pod, container corev1.ContainerStatus) error {
	if waiting := container.State.Waiting; waiting != nil {
		switch waiting.Reason {
		case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName":
			return engine.Blocked("ImageUnavailable", "pod %s cannot pull the image %s: check its name and the pull Secrets",
				pod.Name, container.Image)
		case "CreateContainerConfigError":
			return engine.Blocked("PodMisconfigured", "pod %s cannot start: %s", pod.Name, waiting.Message)
		}
	}
	if end := container.LastTerminationState.Terminated; end != nil && end.ExitCode != 0 && !container.Ready {
		return &Crash{
			error:    engine.Waiting("PodCrashing", "container %s of pod %s %s", container.Name, pod.Name, describeExit(p, end)),
			ExitCode: end.ExitCode, Output: lastOutput(p, end),
		}
	}
	return nil
}

func containerStatuses(pod *corev1.Pod) []corev1.ContainerStatus {
	return slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
}

func describeExit(p *engine.Pass, end *corev1.ContainerStateTerminated) string {
	return fmt.Sprintf("exited with %d: %s", end.ExitCode, lastOutput(p, end))
}

func lastOutput(p *engine.Pass, end *corev1.ContainerStateTerminated) string {
	lines := strings.Split(strings.TrimSpace(p.Redact(end.Message)), "\n")
	tail := strings.Join(lines[max(0, len(lines)-logLines):], " | ")
	return cmp.Or(tail[max(0, len(tail)-logBytes):], end.Reason)
}
