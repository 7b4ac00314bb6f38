// Package controller runs Tempest.
package controller

import (
	"context"
	"errors"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/robfig/cron/v3"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/report"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	tempestv1 "github.com/c5c3/c5c3/operators/tempest/api/v1alpha1"
)

// +kubebuilder:rbac:groups=tempest.openstack.c5c3.io,resources=tempests/status;tempests/finalizers,verbs=patch;update
// +kubebuilder:rbac:groups=batch,resources=jobs;cronjobs,verbs=get;list;watch;create;patch;delete

// Operator is the tempest operator.
func Operator() operator.Operator {
	return operator.For("tempest-operator", tempestv1.AddToScheme, func(settings operator.Settings) engine.Controller[*tempestv1.Tempest] {
		return engine.Controller[*tempestv1.Tempest]{
			Steps: func(tempest *tempestv1.Tempest) ([]engine.Step, error) {
				return (&suite{Tempest: tempest, settings: settings}).steps(), nil
			},
			Prunes: []schema.GroupVersionKind{steps.SecretKind, steps.JobKind, steps.NetworkPolicyKind, batchv1.SchemeGroupVersion.WithKind("CronJob")},
		}
	})
}

// suite is a Tempest resource during one pass.
type suite struct {
	*tempestv1.Tempest
	settings operator.Settings

	// What steps learn, for the steps after them.
	report   *corev1.Secret
	template batchv1.JobTemplateSpec
	// suspend is set while a run that the CronJob does not know of waits or is under way.
	suspend bool
}

func (s *suite) steps() []engine.Step {
	const configReady, runnerReady = "ConfigReady", "RunnerReady"
	return []engine.Step{
		steps.Dependencies(s.Spec.DependsOn),
		steps.FenceApp(catalog.Tempest.Name, s.Spec.NetworkPolicy, workload.Access{Ports: []int32{80}, From: []workload.Peer{workload.Apps(catalog.Glance.Name)}}),
		{Name: "spec", Condition: configReady, Run: s.checkSpec},
		{Name: "report", Condition: runnerReady, Run: s.prepareReport},
		{Name: "template", Condition: configReady, After: []string{"spec"}, Run: s.buildTemplate},
		{Name: "results", Condition: tempestv1.ConditionTestsPassed, Optional: true, After: []string{"report"}, Run: s.readResults},
		{Name: "run", Condition: runnerReady, After: []string{steps.DependenciesStep, "report", "template"}, Run: s.tendJobs},
		{Name: "schedule", Condition: runnerReady, After: []string{steps.DependenciesStep, "report", "template"}, Run: s.applySchedule},
	}
}

func (s *suite) childMeta(suffix string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: s.Namespace, Name: s.Name + "-tempest" + suffix}
}

func (s *suite) checkSpec(context.Context, *engine.Pass) error {
	if schedule := s.Spec.Schedule; schedule != "" {
		// A CronJob refuses a time zone there, and the parser crashes on one that stands alone.
		if strings.Contains(schedule, "TZ") {
			return engine.Blocked(engine.ReasonInvalidSpec, "spec.schedule %q names a time zone: give the time in UTC", schedule)
		}
		if _, err := cron.ParseStandard(schedule); err != nil {
			return engine.Blocked(engine.ReasonInvalidSpec, "spec.schedule %q is not a cron schedule: %v", schedule, err)
		}
	}
	for _, field := range [][2]string{{"includeRegex", s.Spec.Tests.IncludeRegex}, {"excludeRegex", s.Spec.Tests.ExcludeRegex}} {
		if err := checkRegex(field[1]); err != nil {
			return engine.Blocked(engine.ReasonInvalidSpec, "spec.tests.%s is not a regular expression: %v", field[0], err)
		}
	}
	return nil
}

// checkRegex reports the mistakes that Go's and Python's dialects share. The run itself names any other.
func checkRegex(pattern string) error {
	shared := []syntax.ErrorCode{
		syntax.ErrMissingBracket, syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingRepeatArgument, syntax.ErrTrailingBackslash,
	}
	_, err := syntax.Parse(pattern, syntax.Perl)
	if mistake, ok := errors.AsType[*syntax.Error](err); ok && slices.Contains(shared, mistake.Code) {
		return errors.New(mistake.Code.String())
	}
	return nil
}

// prepareReport makes the one Secret that a run may write. It is a Secret because a failure quotes requests.
func (s *suite) prepareReport(ctx context.Context, p *engine.Pass) error {
	s.report = &corev1.Secret{ObjectMeta: s.childMeta("-report")}
	if err := p.Ensure(ctx, s.report); err != nil {
		return err
	}
	return report.Allow(ctx, p, s.childMeta("").Name, s.report.Name)
}
