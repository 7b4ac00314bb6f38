package status

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/steps"
)

const (
	// patience is how long something may be starting before that is a fault.
	patience = 2 * time.Minute
	// evidenceLines are the last of a log.
	evidenceLines = 5
)

func isOld(moment metav1.Time) bool { return time.Since(moment.Time) > patience }

// podCause is nil for a pod that serves, is done, or is starting as pods do.
func (s *search) podCause(ctx context.Context, pod *corev1.Pod) *Cause {
	if steps.IsReady(pod) || pod.Status.Phase == corev1.PodSucceeded {
		return nil
	}
	cause := s.nodeCause(ctx, pod)
	if pod.DeletionTimestamp.IsZero() {
		for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if cause == nil {
				cause = s.containerCause(ctx, pod, container)
			}
		}
		if cause == nil {
			cause = s.startCause(ctx, pod)
		}
	}
	if cause != nil {
		cause.Object, cause.depth = "Pod "+pod.Name, inPod
	}
	return cause
}

func (s *search) nodeCause(ctx context.Context, pod *corev1.Pod) *Cause {
	if pod.Spec.NodeName != "" {
		var node corev1.Node
		_ = s.Get(ctx, client.ObjectKey{Name: pod.Spec.NodeName}, &node) // The user may not be allowed to look.
		for _, c := range node.Status.Conditions {
			if c.Type == corev1.NodeReady && c.Status != corev1.ConditionTrue {
				return &Cause{Reason: "NodeNotReady", Message: "node " + node.Name + " is not ready: " + c.Message, Advice: "Bring the node back, or delete it."}
			}
		}
		return nil
	}
	i := slices.IndexFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Reason == corev1.PodReasonUnschedulable })
	if i < 0 {
		return nil
	}
	for _, volume := range pod.Spec.Volumes {
		var claim corev1.PersistentVolumeClaim
		if volume.PersistentVolumeClaim == nil || s.Get(ctx, client.ObjectKey{Namespace: pod.Namespace, Name: volume.PersistentVolumeClaim.ClaimName}, &claim) != nil {
			continue
		}
		if claim.Status.Phase == corev1.ClaimPending {
			if why := s.lastEvent(ctx, &claim, "ProvisioningFailed", "FailedBinding"); why != "" {
				return &Cause{Reason: "VolumeMissing", Message: "claim " + claim.Name + " gets no volume: " + why, Advice: "Correct the storage class, or make room in it."}
			} else if !isOld(claim.CreationTimestamp) && strings.Contains(pod.Status.Conditions[i].Message, "PersistentVolumeClaims") {
				return nil
			}
		}
	}
	why, _, _ := strings.Cut(pod.Status.Conditions[i].Message, " preemption:")
	why, _, _ = strings.Cut(why, " no new claims")
	return &Cause{Reason: "Unschedulable", Message: "no node can run it: " + why, Advice: "Change its nodeSelector, tolerations or resources, or add a node that fits."}
}

func (s *search) containerCause(ctx context.Context, pod *corev1.Pod, container corev1.ContainerStatus) *Cause {
	if waiting := container.State.Waiting; waiting != nil {
		switch waiting.Reason {
		case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName":
			return &Cause{
				Reason: "ImageUnavailable", Message: "the image " + container.Image + " cannot be pulled", Evidence: linesOf(waiting.Message),
				Advice: "Correct the image's name or tag, or its pull Secrets.",
			}
		case "CreateContainerConfigError", "CreateContainerError":
			return &Cause{Reason: "PodMisconfigured", Message: waiting.Message, Advice: "Create or correct what the message names."}
		}
	}
	end, previous := container.State.Terminated, false
	if end == nil {
		end, previous = container.LastTerminationState.Terminated, container.State.Running != nil
	}
	if container.Ready {
		return nil
	} else if end == nil || (end.ExitCode == 0 && container.RestartCount == 0) {
		return s.workerCause(ctx, pod, container)
	}
	cause := &Cause{Reason: "PodCrashing", Message: fmt.Sprintf("container %s exits with %d", container.Name, end.ExitCode)}
	cause.Evidence = s.logOf(ctx, pod, container.Name, previous, end.Message)
	command := fmt.Sprintf("kubectl logs -n %s %s -c %s", pod.Namespace, pod.Name, container.Name)
	if cause.Advice = "Correct what its log names. All of it: " + command; previous {
		cause.Advice += " -p"
	}
	if job := pod.Labels["job-name"]; job != "" {
		cause.Reason, cause.Message = "JobFailed", fmt.Sprintf("Job %s exits with %d", job, end.ExitCode)
		cause.Advice = fmt.Sprintf("Correct what its log names. A changed spec or Secret runs it again, and so does: kubectl delete -n %s job %s", pod.Namespace, job)
	}
	if end.Reason == "OOMKilled" {
		cause.Reason, cause.Message = "OutOfMemory", "container "+container.Name+" was killed at its memory limit"
		cause.Advice = memoryAdvice
	}
	return cause
}

const memoryAdvice = "Raise its resources.limits.memory, or lower its number of workers."

// workerCause is for cgroup v1, where the kernel kills one worker at the memory limit, and the container lives on.
func (s *search) workerCause(ctx context.Context, pod *corev1.Pod, container corev1.ContainerStatus) *Cause {
	i := slices.IndexFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == container.Name })
	if i < 0 || container.State.Running == nil || pod.Spec.Containers[i].Resources.Limits.Memory().IsZero() {
		return nil
	}
	log := s.logOf(ctx, pod, container.Name, false, "")
	if !strings.Contains(strings.Join(log, "\n"), "killed by signal 9") {
		return nil
	}
	return &Cause{
		Reason: "OutOfMemory", Evidence: log, Advice: memoryAdvice,
		Message: fmt.Sprintf("the workers of container %s are killed, as they are at its memory limit of %s", container.Name, pod.Spec.Containers[i].Resources.Limits.Memory()),
	}
}

// startCause is for a pod that neither fails nor becomes ready.
func (s *search) startCause(ctx context.Context, pod *corev1.Pod) *Cause {
	i := slices.IndexFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady })
	if i < 0 || !isOld(pod.Status.Conditions[i].LastTransitionTime) {
		return nil
	}
	if pod.Status.Phase == corev1.PodPending {
		if why := s.lastEvent(ctx, pod, "FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox"); why != "" {
			return &Cause{Reason: "PodNotStarting", Message: why, Advice: "Create or correct what the message names."}
		}
	}
	for _, container := range pod.Status.ContainerStatuses {
		if !container.Ready && container.State.Running != nil && pod.Labels["job-name"] == "" {
			return &Cause{
				Reason: "PodNotReady", Message: "container " + container.Name + " runs, and is not ready: " + cmp.Or(s.lastEvent(ctx, pod, "Unhealthy"), "its check fails"),
				Evidence: s.logOf(ctx, pod, container.Name, false, ""), Advice: fmt.Sprintf("Read its log: kubectl logs -n %s %s -c %s", pod.Namespace, pod.Name, container.Name),
			}
		}
	}
	return nil
}

// logOf falls back on the termination message, which holds the end of the log too.
func (s *search) logOf(ctx context.Context, pod *corev1.Pod, container string, previous bool, lastWords string) []string {
	text, err := s.Log(ctx, pod, container, previous, 200)
	if err != nil || strings.TrimSpace(text) == "" || strings.HasPrefix(text, "unable to retrieve container logs") {
		text = lastWords
	}
	if s.redactor == nil {
		_, s.redactor, _ = s.Secrets(ctx) // Without the right to read them, it goes by names alone.
		s.redactor.Object(s.root.Object)
	}
	return telling(linesOf(s.redactor.Text(text)))
}

func linesOf(text string) []string {
	return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
}

var exception = regexp.MustCompile(`\w(?:Error|Exception)\b:|\bCRITICAL\b|\[ERROR]`)

// telling picks a log's last lines. A server may say more after an error as it shuts down, so the last error comes before them.
func telling(lines []string) []string {
	start := max(0, len(lines)-evidenceLines)
	for i, line := range slices.Backward(lines) {
		if !exception.MatchString(line) {
			continue
		} else if i < start {
			return slices.Concat([]string{line, "…"}, lines[start+2:])
		}
		break
	}
	return lines[start:]
}

func (s *search) lastEvent(ctx context.Context, object client.Object, reasons ...string) (message string) {
	namespace := object.GetNamespace()
	if _, read := s.events[namespace]; !read {
		var events corev1.EventList
		_ = s.List(ctx, &events, client.InNamespace(namespace)) // They only add detail.
		s.events[namespace] = events.Items
	}
	var newest time.Time
	for _, event := range s.events[namespace] {
		if event.InvolvedObject.UID == object.GetUID() && slices.Contains(reasons, event.Reason) && !event.LastTimestamp.Time.Before(newest) {
			message, newest = strings.TrimSpace(event.Message), event.LastTimestamp.Time
		}
	}
	return message
}
