package command

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/c5c3/c5c3/cli/internal/kube"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// pauseCommand makes pause, or resume.
func (a *app) pauseCommand(pausing bool) *cobra.Command {
	command, done := &cobra.Command{Use: "resume [NAME | KIND/NAME]", Short: "End a pause"}, "Resumed"
	var annotation, flag any
	if pausing {
		command, done = &cobra.Command{Use: "pause [NAME | KIND/NAME]", Short: "Stop the operators from changing a cloud and its services"}, "Paused"
		annotation, flag = "true", true
	}
	o := a.newOperation(command)
	service := command.Flags().String("service", "", "Only this service")
	upgrade := command.Flags().Bool("upgrade", false, "Only the upgrade, through spec.upgrade.paused")
	command.MarkFlagsMutuallyExclusive("service", "upgrade")
	choices(command, "service", serviceNames()...)
	return a.onCloud(command, func(ctx context.Context, cluster *kube.Cluster, name string) error {
		root, err := subject(ctx, cluster, name)
		if err == nil && *service != "" {
			root, err = serviceOf(ctx, cluster, root, *service)
		}
		if err != nil {
			return err
		}
		if *upgrade {
			if err := set(ctx, cluster, root, flag, "spec", "upgrade", "paused"); err != nil {
				return err
			}
			return o.follow(ctx, cluster, root, func() progress {
				if steps.Condition(root, commonv1.ConditionReady).Reason == steps.ReasonNotObserved {
					return progress{text: "waiting for the operator"}
				}
				return progress{text: done + " the upgrade of " + root.GetName() + ".", done: true}
			})
		}

		resources := []*unstructured.Unstructured{root}
		if root.GroupVersionKind() == kube.ControlPlaneKind {
			services, err := cluster.Services(ctx, root)
			if err != nil {
				return err
			}
			resources = append(resources, services...)
		}
		for _, resource := range resources {
			if err := set(ctx, cluster, resource, annotation, "metadata", "annotations", commonv1.PausedAnnotation); err != nil {
				return err
			}
		}
		summary := fmt.Sprintf("%s %s %s", done, root.GetKind(), root.GetName())
		if len(resources) > 1 {
			summary += " and its services"
		}
		// An operator's answer shows that it has ended the pass that it was in.
		return o.follow(ctx, cluster, root, func() progress {
			resources = slices.DeleteFunc(resources, func(resource *unstructured.Unstructured) bool {
				now, err := cluster.Find(ctx, resource.GroupVersionKind(), resource.GetName())
				return err == nil && showsPause(now) == pausing
			})
			if len(resources) > 0 {
				return progress{text: "waiting for the operator of " + resources[0].GetKind() + " " + resources[0].GetName()}
			}
			return progress{text: summary + ".", done: true}
		})
	})
}

func showsPause(resource *unstructured.Unstructured) bool {
	var view struct {
		Status commonv1.Status `json:"status"`
	}
	_ = steps.Convert(resource, &view) // The CRD has checked it.
	paused := meta.FindStatusCondition(view.Status.Conditions, commonv1.ConditionPaused)
	return paused != nil && paused.Reason == commonv1.ConditionPaused
}
