package steps

import (
	"cmp"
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
func RunJob(ctx context.Context, p *engine.Pass, component workload.Component, input string, adjust ...func(*batchv1.JobSpec)) error {
	job := component.Job()
	for _, change := range adjust {
		change(&job.Spec)
	}
	job.Name += "-" + engine.Digest(input, job.Spec)
	maps.Copy(job.Spec.Template.Labels, p.Labels())

	status := p.Owner.CommonStatus()
	if status.Completed[component.Name] == input {
		return p.Spare(job) // for its log
	}
	if err := awaitOtherJobs(ctx, p, component.App, job); err != nil {
		return err
	}
	if err := p.Ensure(ctx, job); err != nil {
		return err
	}
	state, err := InspectJob(ctx, p, job)
	switch {
	case err != nil:
		return err
	case jobIs(job, batchv1.JobComplete):
		status.Complete(component.Name, input)
		return nil
	case state.Finished && job.Spec.TTLSecondsAfterFinished != nil:
		return engine.Blocked("JobFailed", "Job %s failed, and is tried again%s", job.Name, state.LastError)
	case state.Finished:
		return engine.Blocked("JobFailed", "Job %s failed; fix the cause, and delete the Job if that changes neither the spec nor a Secret%s",
			job.Name, state.LastError)
	}
	return cmp.Or(state.Stuck, engine.Waiting("JobRunning", "Job %s is running%s", job.Name, state.LastError))
}

const laneLabel = "c5c3.io/lane"

// InLane adjusts a Job so that it waits only for the others of its lane, such as those on the same database.
func InLane(lane string) func(*batchv1.JobSpec) {
	return func(job *batchv1.JobSpec) { job.Template.Labels[laneLabel] = lane }
}

// JobState is how far one of the owner's Jobs is.
type JobState struct {
	// Running is set while a pod is at work, and Finished once the Job has succeeded or given up.
	Running, Finished bool
	// Stuck says why a pod does not start.
	Stuck error
	// LastError is the end of the log of the newest pod that failed, to append to a message.
	LastError string
}

// InspectJob finds the state of a Job whose pods have the owner's labels.
func InspectJob(ctx context.Context, p *engine.Pass, job *batchv1.Job) (JobState, error) {
	pods, err := engine.ChildrenOf[corev1.Pod](ctx, p, map[string]string{batchv1.ControllerUidLabel: string(job.UID)})
	state := JobState{Finished: jobIs(job, batchv1.JobComplete) || jobIs(job, batchv1.JobFailed), LastError: lastError(p, pods)}
	// A Job hears of its pod's success a moment later.
	state.Running = slices.ContainsFunc(pods, func(pod *corev1.Pod) bool {
		return pod.Status.Phase == corev1.PodRunning || (pod.Status.Phase == corev1.PodSucceeded && !state.Finished)
	})
	if stuck := diagnose(p, pods); stuck != nil {
		state.Stuck = fmt.Errorf("Job %s: %w", job.Name, stuck) //nolint:staticcheck // Job is the kind's name.
	}
	return state, err
}

// AwaitJobs is done when none of the owner's Jobs of an app is unfinished, but for those in a lane.
func AwaitJobs(ctx context.Context, p *engine.Pass, app string) error {
	return awaitOtherJobs(ctx, p, app, &batchv1.Job{})
}

// JobResult is the termination message of a component's newest pod that succeeded.
func JobResult(ctx context.Context, p *engine.Pass, component workload.Component) (string, error) {
	// Not from the cache, which may have the Job's end before its pod's.
	var pods corev1.PodList
	err := p.Client().List(ctx, &pods, client.InNamespace(component.Namespace), client.MatchingLabels(component.Selector()))
	newest := &corev1.ContainerStateTerminated{}
	for _, pod := range pods.Items {
		for _, container := range pod.Status.ContainerStatuses {
			if end := container.State.Terminated; end != nil && end.ExitCode == 0 && !end.FinishedAt.Before(&newest.FinishedAt) {
				newest = end
			}
		}
	}
	return newest.Message, err
}

// awaitOtherJobs lets the owner run one Job of an app at a time. One that is at work is never cut short,
// since MariaDB cannot roll a schema change back.
func awaitOtherJobs(ctx context.Context, p *engine.Pass, app string, job *batchv1.Job) error {
	selector := p.Labels()
	selector[workload.AppLabel] = app
	// Not from the cache, which may lack a Job from the pass before.
	var jobs batchv1.JobList
	if err := p.Client().List(ctx, &jobs, client.InNamespace(p.Owner.GetNamespace()), client.MatchingLabels(selector)); err != nil {
		return err
	}
	for i := range jobs.Items {
		other := &jobs.Items[i]
		state, err := InspectJob(ctx, p, other)
		switch {
		case err != nil:
			return err
		case other.Name == job.Name || state.Finished || other.Spec.Template.Labels[laneLabel] != job.Spec.Template.Labels[laneLabel]:
			continue
		case state.Running:
			return engine.Waiting("JobRunning", "Job %s has to finish first", other.Name)
		}
		if err := p.Delete(ctx, other, client.PropagationPolicy(metav1.DeletePropagationForeground)); err != nil {
			return err
		}
		return engine.Waiting("JobRunning", "Job %s is out of date, and is being removed", other.Name)
	}
	return nil
}

func jobIs(job *batchv1.Job, conditionType batchv1.JobConditionType) bool {
	return slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Type == conditionType && c.Status == corev1.ConditionTrue
	})
}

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
