package controller

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	tempestv1 "github.com/c5c3/c5c3/operators/tempest/api/v1alpha1"
)

// summary is what a run leaves under summary.json in the report.
type summary struct {
	tempestv1.Results
	Started metav1.Time `json:"started"`
	Seconds int64       `json:"seconds"`
}

// readResults keeps the newest run in the status, where it outlives its Job.
func (s *suite) readResults(ctx context.Context, p *engine.Pass) error {
	var reported summary
	if text := s.report.Data["summary.json"]; text != nil {
		if err := json.Unmarshal(text, &reported); err != nil {
			return engine.Blocked("ReportInvalid", "the summary.json of Secret %s cannot be read, until the next run replaces it: %v", s.report.Name, err)
		}
		reported.ReportSecret, reported.Error = s.report.Name, p.Redact(reported.Error)
		s.record(reported)
	}

	jobs, err := engine.ChildrenOf[batchv1.Job](ctx, p, nil)
	if err != nil {
		return err
	}
	s.Status.Running = ""
	for _, job := range jobs {
		state, err := steps.InspectJob(ctx, p, job)
		switch {
		case err != nil:
			return err
		case state.Running || !state.Finished:
			s.Status.Running = job.Name
		// A run that succeeded has reported, even if the cache does not show it yet.
		case job.Name != reported.Job && job.Status.Succeeded == 0:
			s.record(summary{Started: job.CreationTimestamp, Results: tempestv1.Results{Job: job.Name, Error: "it ended without a report" + state.LastError}})
		}
	}
	return s.verdict(p)
}

func (s *suite) record(run summary) {
	if last := s.Status.LastRun; last != nil && run.Started.Before(last) {
		return
	}
	run.TotalTests = run.PassedTests + run.FailedTests + run.SkippedTests
	s.Status.Results, s.Status.LastRun, s.Status.LastDuration = &run.Results, &run.Started, &metav1.Duration{Duration: time.Duration(run.Seconds) * time.Second}
}

var (
	testsGauge = engine.NewGauge("tempest_tests", "How many tests of the last run had each result.", "result")
	runGauge   = engine.NewGauge("tempest_run_timestamp_seconds", "When the last run began.")
)

func measure(p *engine.Pass, results tempestv1.Results, began time.Time) {
	p.Measure(func(set engine.Set) {
		set(testsGauge, float64(results.PassedTests), "passed")
		set(testsGauge, float64(results.FailedTests), "failed")
		set(testsGauge, float64(results.SkippedTests), "skipped")
		set(runGauge, float64(began.Unix()))
	})
}

func (s *suite) verdict(p *engine.Pass) error {
	results := s.Status.Results
	if results == nil {
		return engine.Unknown("NotRun", "no run has ended yet; to start one, give the annotation %s a new value", commonv1.RunAnnotation)
	}
	measure(p, *results, s.Status.LastRun.Time)
	counts := fmt.Sprintf("%d passed, %d failed, %d skipped", results.PassedTests, results.FailedTests, results.SkippedTests)
	switch {
	case results.Error != "":
		return engine.Blocked("RunFailed", "Job %s: %s (%s)", results.Job, results.Error, counts)
	case results.FailedTests > 0:
		return engine.Blocked("TestsFailed", "%s: see status.results.failedTestNames, and Secret %s", counts, results.ReportSecret)
	case results.PassedTests == 0:
		return engine.Blocked("NoTests", "no test was executed (%s): check spec.tests", counts)
	}
	p.Note(counts)
	return nil
}
