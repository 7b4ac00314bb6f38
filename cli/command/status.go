package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/cli/internal/kube"
	"github.com/c5c3/c5c3/cli/internal/status"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/steps"
)

const (
	pollInterval = 2 * time.Second
	// stallGrace is how long a resource may call itself stalled, since the cause may have just been fixed.
	stallGrace = 45 * time.Second
)

func (a *app) statusCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "status [NAME | KIND/NAME]", Short: "Show a cloud as a tree, with the cause of whatever is not ready",
		Long:    "Show a cloud, or a service that runs alone, as a tree, with the cause of whatever is not ready. It fails unless the cloud is Ready.",
		Example: "  c5c3ctl status -n openstack --watch --until Ready",
	}
	watch := command.Flags().BoolP("watch", "w", false, "Keep showing it as it changes")
	until := command.Flags().String("until", "", "End the watch when this condition is true, and fail when the cloud stays stalled")
	timeout := command.Flags().Duration("timeout", 0, "Fail a watch after this time")
	choices(command, "until", commonv1.ConditionReady, commonv1.ConditionPoolsReady)
	return a.onCloud(command, func(ctx context.Context, cluster *kube.Cluster, name string) error {
		object, err := subject(ctx, cluster, name)
		if err != nil {
			return err
		} else if *watch || *until != "" {
			return a.watch(ctx, cluster, object, *timeout, func(now *unstructured.Unstructured) bool { return *until != "" && isTrue(now, *until) }, *until != "")
		}
		report, err := status.Of(ctx, cluster, object)
		if err == nil {
			err = a.show(report)
		}
		if err == nil && report.State != status.Ready {
			return errShown
		}
		return err
	})
}

func isTrue(object *unstructured.Unstructured, condition string) bool {
	return steps.Condition(object, condition).Status == metav1.ConditionTrue
}

func (a *app) show(report *status.Report) error {
	return a.print(report, func() { _, _ = fmt.Fprint(a.screen, report.Text(a.screen)) })
}

// watch redraws the tree on a terminal. Elsewhere it logs a line for each change, and the tree at the end.
func (a *app) watch(ctx context.Context, cluster *kube.Cluster, object *unstructured.Unstructured, timeout time.Duration, done func(*unstructured.Unstructured) bool, ends bool) error {
	var report *status.Report
	var shown string
	live := a.screen.Width > 0 && a.output == ""
	err := a.poll(ctx, cluster, object, timeout, ends, func(ctx context.Context) (bool, error) {
		current, err := status.Of(ctx, cluster, object)
		if err != nil {
			return false, err
		}
		report = current
		state := report.Text(a.screen)
		if !live && a.output == "" {
			state = report.Line()
		}
		if state != shown {
			switch shown = state; {
			case live:
				a.screen.Redraw(state)
			case a.output == "yaml":
				a.screen.Linef("---")
				fallthrough
			default:
				err = a.print(report, func() { a.screen.Linef("%s", state) })
			}
		}
		return done(object), err
	})
	if report != nil && !live && a.output == "" {
		err = cmp.Or(err, a.show(report))
	}
	if !ends && errors.Is(err, errInterrupted) {
		return nil
	}
	return err
}

var errInterrupted = errors.New("interrupted; the operators go on")

// poll reads an object again and again, through a restart of the API server too. With ends, it gives up on one that stays stalled.
func (a *app) poll(ctx context.Context, cluster *kube.Cluster, object *unstructured.Unstructured, timeout time.Duration, ends bool, look func(context.Context) (done bool, err error)) error {
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, fmt.Errorf("not done after %s; the operators go on", timeout))
		defer cancel()
	}
	name, moving := object.GetKind()+" "+object.GetName(), time.Now()
	for complained := ""; ; {
		err := cluster.Get(ctx, client.ObjectKeyFromObject(object), object)
		if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) {
			return err
		} else if err == nil {
			var done bool
			if done, err = look(ctx); done {
				return err
			}
		}
		if err != nil && ctx.Err() == nil && err.Error() != complained {
			complained = err.Error()
			a.notef("trying again: %s", complained)
		}

		obstacle := steps.Condition(object, commonv1.ConditionStalled)
		if object.GetAnnotations()[commonv1.PausedAnnotation] == "true" {
			obstacle = metav1.Condition{Status: metav1.ConditionTrue, Message: "it is paused"}
		}
		if obstacle.Status != metav1.ConditionTrue {
			moving = time.Now()
		} else if ends && time.Since(moving) > stallGrace {
			return fmt.Errorf("%s cannot go on by itself: %s", name, obstacle.Message)
		}
		select {
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.Canceled) {
				return errInterrupted
			}
			return context.Cause(ctx)
		case <-time.After(pollInterval):
		}
	}
}
