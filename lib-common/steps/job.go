package steps

import (
	"context"
	"fmt"
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// RunJob runs a component once for each input, and records that in the owner's status, so deleting
// a finished Job does not run it again. A failed Job is retried when anything about its pod changes.
func RunJob(ctx context.Context, p *engine.Pass, component workload.Component, input string) error {
	job := component.Job()
	job.Name += "-" + engine.Digest(input, job.Spec)
	maps.Copy(job.Spec.Template.Labels, p.Labels())

	status := p.Owner.CommonStatus()
	if status.Completed[component.Name] == input {
		return p.Spare(job) // for its log
	}
	if err := awaitOtherJobs(ctx, p, job.Name); err != nil {
		return err
	}
	if err := p.Ensure(ctx, job); err != nil {
		return err
	}
	if jobIs(job, batchv1.JobComplete) {
		status.Complete(component.Name, input)
		return nil
	}

	pods, err := podsOf(ctx, p, job)
	if err != nil {
		return err
	}
	if jobIs(job, batchv1.JobFailed) {
		return engine.Blocked("JobFailed", "Job %s failed; fix the cause, and delete the Job if that changes neither the spec nor a Secret%s",
			job.Name, lastError(p, pods))
	}
	if err := diagnose(p, pods); err != nil {
		return fmt.Errorf("Job %s: %w", job.Name, err) //nolint:staticcheck // Job is the kind's name.
	}
	return engine.Waiting("JobRunning", "Job %s is running%s", job.Name, lastError(p, pods))
}

// awaitOtherJobs lets the owner run one Job at a time. One that is at work is never cut short,
// since MariaDB cannot roll a schema change back.
func awaitOtherJobs(ctx context.Context, p *engine.Pass, name string) error {
	// Not from the cache, which may lack a Job from the pass before.
	var jobs batchv1.JobList
	if err := p.Client().List(ctx, &jobs, client.InNamespace(p.Owner.GetNamespace()), client.MatchingLabels(p.Labels())); err != nil {
		return err
	}
	for i := range jobs.Items {
		other := &jobs.Items[i]
		if other.Name == name || jobIs(other, batchv1.JobComplete) || jobIs(other, batchv1.JobFailed) {
			continue
		}
		pods, err := podsOf(ctx, p, other)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return pod.Status.Phase == corev1.PodRunning }) {
			return engine.Waiting("JobRunning", "Job %s has to finish first", other.Name)
		}
		if err := p.Delete(ctx, other, client.PropagationPolicy(metav1.DeletePropagationForeground)); err != nil {
			return err
		}
		return engine.Waiting("JobRunning", "Job %s is out of date, and is being removed", other.Name)
	}
	return nil
}

func podsOf(ctx context.Context, p *engine.Pass, job *batchv1.Job) ([]*corev1.Pod, error) {
	return engine.ChildrenOf[corev1.Pod](ctx, p, map[string]string{batchv1.ControllerUidLabel: string(job.UID)})
}

func jobIs(job *batchv1.Job, conditionType batchv1.JobConditionType) bool {
	return slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Type == conditionType && c.Status == corev1.ConditionTrue
	})
}

// lastError is the end of the log of the newest pod that failed, to append to a message.
func lastError(p *engine.Pass, pods []*corev1.Pod) string {
	var last *corev1.ContainerStateTerminated
	for _, pod := range pods {
		for _, container := range containerStatuses(pod) {
			if end := container.State.Terminated; end != nil && end.ExitCode != 0 && (last == nil || last.FinishedAt.Before(&end.FinishedAt)) {
				last = end
			}
		}
	}
	if last == nil {
		return ""
	}
	return ". Its last pod " + describeExit(p, last)
}
