package controller

import (
	"cmp"
	"context"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// requestRecord holds the last request whose run has started. Deleting its Job stops that run, and starts no other.
const requestRecord = "run"

// tendJobs starts the run that is asked for once no other is under way, since each would clean up the other's resources.
func (s *suite) tendJobs(ctx context.Context, p *engine.Pass) error {
	value := s.Annotations[commonv1.RunAnnotation]
	request := engine.Digest(value)
	asked := &batchv1.Job{ObjectMeta: s.childMeta("-" + request), Spec: s.template.Spec}
	asked.Labels, asked.Annotations = s.template.Labels, s.template.Annotations

	// Not from the cache, which may lack a Job that has just been created.
	var jobs batchv1.JobList
	if err := p.Client().List(ctx, &jobs, client.InNamespace(s.Namespace), client.MatchingLabels(p.Labels())); err != nil {
		return err
	}
	// The pod of a Job that was deleted is still cleaning up.
	pods, err := engine.ChildrenOf[corev1.Pod](ctx, p, nil)
	if err != nil {
		return err
	}
	busy := slices.ContainsFunc(pods, func(pod *corev1.Pod) bool {
		return pod.Status.Phase == corev1.PodRunning && !pod.DeletionTimestamp.IsZero()
	})
	s.suspend = busy
	var stuck error
	for i := range jobs.Items {
		job := &jobs.Items[i]
		state, err := steps.InspectJob(ctx, p, job)
		if err != nil {
			return err
		}
		ours, active := job.Name == asked.Name, state.Running || !state.Finished
		if ours && (state.Running || state.Finished) {
			s.Status.Complete(requestRecord, request)
		}
		if ours || active {
			if err := p.Spare(job); err != nil {
				return err
			}
		}
		if !active {
			continue
		}
		busy, stuck, s.suspend = true, cmp.Or(stuck, state.Stuck), s.suspend || metav1.IsControlledBy(job, s.Tempest)
		// One that never started would wait for its deadline, with the old image or without its files.
		if !state.Running && state.LastError == "" && job.Annotations[templateAnnotation] != s.template.Annotations[templateAnnotation] {
			if err := p.Delete(ctx, job, client.PropagationPolicy(metav1.DeletePropagationForeground)); err != nil {
				return err
			}
		}
	}

	if value != "" && s.Status.Completed[requestRecord] != request {
		s.suspend = true
		if !busy {
			return p.Ensure(ctx, asked)
		}
	}
	return stuck
}

func (s *suite) applySchedule(ctx context.Context, p *engine.Pass) error {
	if s.Spec.Schedule == "" {
		return nil
	}
	return p.Apply(ctx, &batchv1.CronJob{ObjectMeta: s.childMeta(""), Spec: batchv1.CronJobSpec{
		Schedule: s.Spec.Schedule, TimeZone: new("Etc/UTC"), JobTemplate: s.template,
		// The policy sees only the CronJob's own Jobs.
		ConcurrencyPolicy: batchv1.ForbidConcurrent, Suspend: &s.suspend,
		SuccessfulJobsHistoryLimit: new(int32(1)), FailedJobsHistoryLimit: new(int32(1)),
	}})
}
