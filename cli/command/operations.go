package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/cli/internal/kube"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

func serviceNames() (names []string) {
	for _, service := range catalog.All() {
		names = append(names, service.Name)
	}
	return names
}

// runningCloud refuses a paused one, which would act on a request at a time when no one expects it.
func runningCloud(ctx context.Context, cluster *kube.Cluster, name string) (*unstructured.Unstructured, error) {
	plane, err := cluster.Find(ctx, kube.ControlPlaneKind, name)
	if err == nil && plane.GetAnnotations()[commonv1.PausedAnnotation] == "true" {
		return nil, fmt.Errorf("%s is paused: run c5c3ctl resume first", plane.GetName())
	}
	return plane, err
}

func serviceOf(ctx context.Context, cluster *kube.Cluster, plane client.Object, name string) (*unstructured.Unstructured, error) {
	i := slices.Index(serviceNames(), name)
	if i < 0 {
		return nil, fmt.Errorf("unknown service %q: the services are %s", name, strings.Join(serviceNames(), ", "))
	}
	found, err := cluster.All(ctx, catalog.All()[i].GroupVersionKind(), client.InNamespace(plane.GetNamespace()), kube.OwnedBy(kube.ControlPlaneKind.Kind, plane))
	if err != nil {
		return nil, err
	} else if len(found) == 0 {
		return nil, fmt.Errorf("%s has no %s: enable it in the ControlPlane", plane.GetName(), name)
	}
	return &found[0], nil
}

func (a *app) backupCommand() *cobra.Command {
	command := &cobra.Command{Use: "backup [NAME]", Short: "Make a backup now"}
	o := a.newOperation(command)
	return a.onCloud(command, func(ctx context.Context, cluster *kube.Cluster, name string) error {
		plane, err := runningCloud(ctx, cluster, name)
		if err != nil {
			return err
		} else if _, has, _ := unstructured.NestedFieldNoCopy(plane.Object, "spec", "backup"); !has {
			return fmt.Errorf("%s has no place for backups: set spec.backup", plane.GetName())
		}
		request, err := ask(ctx, cluster, plane, commonv1.BackupAnnotation)
		if err != nil {
			return err
		}
		earlier := steps.Condition(plane, "BackedUp").Message
		return o.follow(ctx, cluster, plane, func() progress {
			switch state := steps.Condition(plane, "BackedUp"); {
			case field(plane, "status", "completed", "backup-request") == request:
				return progress{text: "Backed up as " + field(plane, "status", "backup", "last", "id") + ".", done: true}
			case state.Status == metav1.ConditionTrue:
				return progress{text: "waiting for the operator"}
			case state.Message != earlier && slices.Contains([]string{"JobFailed", "ImageUnavailable", steps.ReasonSecretMissing, steps.ReasonDataLost}, state.Reason):
				return progress{failure: errors.New(state.Message)}
			default:
				return progress{text: state.Message}
			}
		})
	})
}

func (a *app) restoreCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "restore -f FILE", Short: "Create a cloud from a backup", Args: cobra.NoArgs,
		Long: "Create the file's ControlPlane from a backup in the place that its spec.backup names. Nothing is ever replaced.",
	}
	o, files := a.newOperation(command), fileFlag(command, true)
	backup := command.Flags().String("backup", "", "The backup's ID (default the file's, or the latest)")
	command.RunE = func(command *cobra.Command, _ []string) error {
		ctx := command.Context()
		plane, err := a.loadCloud(ctx, *files)
		if err != nil {
			return err
		}
		cluster, err := a.connect()
		if err == nil {
			err = a.place(cluster, plane)
		}
		if err == nil {
			err = unstructured.SetNestedField(plane.Object, cmp.Or(*backup, field(plane, "spec", "restore", "backup"), "latest"), "spec", "restore", "backup")
		}
		if err == nil {
			err = cluster.Create(ctx, plane)
		}
		if apierrors.IsAlreadyExists(err) {
			return fmt.Errorf("%s exists, and a restore fills only a new cloud: choose an empty namespace", plane.GetName())
		} else if err != nil {
			return err
		}
		return o.follow(ctx, cluster, plane, func() progress {
			if restored := steps.Condition(plane, "Restored"); restored.Status != metav1.ConditionTrue {
				return progress{text: restored.Message}
			} else if isTrue(plane, commonv1.ConditionReady) {
				return progress{text: "Restored, and Ready.", done: true}
			}
			return progress{text: "the data is back, and " + field(plane, "status", "readyServices") + " services are ready"}
		})
	}
	return command
}

func (a *app) upgradeCommand() *cobra.Command {
	command := &cobra.Command{Use: "upgrade [NAME] --to RELEASE", Short: "Upgrade a cloud, or follow the upgrade that is under way"}
	o := a.newOperation(command)
	to := command.Flags().String("to", "", "The OpenStack release, which becomes spec.release")
	var releases []string
	for _, release := range catalog.Releases() {
		releases = append(releases, string(release))
	}
	choices(command, "to", releases...)
	return a.onCloud(command, func(ctx context.Context, cluster *kube.Cluster, name string) error {
		object, err := runningCloud(ctx, cluster, name)
		var plane c5c3v1.ControlPlane
		if err == nil {
			err = steps.Convert(object, &plane)
		}
		switch {
		case err != nil:
			return err
		case *to == "" && plane.Status.Upgrade == nil:
			return errors.New("no upgrade is under way: name a release with --to")
		case *to != "" && !slices.Contains(releases, *to):
			return fmt.Errorf("unknown release %q: the releases are %s", *to, strings.Join(releases, ", "))
		case *to != "":
			if err := setRelease(ctx, cluster, &plane, commonv1.Release(*to)); err != nil {
				return err
			}
		}
		return o.follow(ctx, cluster, object, func() progress {
			ready := steps.Condition(object, commonv1.ConditionReady)
			upgrade := func(name string) string { return field(object, "status", "upgrade", name) }
			if upgrade("to") != "" {
				return progress{text: fmt.Sprintf("%s done; %s: %s", upgrade("progress"), upgrade("service"), upgrade("phase"))}
			} else if ready.Status == metav1.ConditionTrue {
				return progress{text: "Upgraded, and Ready.", done: true}
			}
			return progress{text: ready.Message}
		})
	})
}

func setRelease(ctx context.Context, cluster *kube.Cluster, plane *c5c3v1.ControlPlane, to commonv1.Release) error {
	if source := cmp.Or(plane.Labels["kustomize.toolkit.fluxcd.io/name"], plane.Labels["helm.toolkit.fluxcd.io/name"]); source != "" {
		return fmt.Errorf("Flux applies %s from %s, and would set its release back: change spec.release there, then follow it with c5c3ctl upgrade", plane.Name, source) //nolint:staticcheck // Flux is a name.
	}
	for _, service := range plane.Status.Services {
		if _, pinned := plane.Spec.Services[service.Name].Fields["release"]; !pinned {
			if err := catalog.CheckUpgrade(service.Release, to, nil); err != nil {
				return fmt.Errorf("%s: %w", service.Name, err)
			}
		}
	}
	return set(ctx, cluster, plane, to, "spec", "release")
}

func (a *app) testCommand() *cobra.Command {
	command := &cobra.Command{Use: "test [NAME]", Short: "Run Tempest now, and fail if a test does"}
	o := a.newOperation(command)
	return a.onCloud(command, func(ctx context.Context, cluster *kube.Cluster, name string) error {
		plane, err := runningCloud(ctx, cluster, name)
		if err != nil {
			return err
		}
		tempest, err := serviceOf(ctx, cluster, plane, catalog.Tempest.Name)
		if err != nil {
			return err
		}
		request, err := ask(ctx, cluster, tempest, commonv1.RunAnnotation)
		if err != nil {
			return err
		}
		return o.follow(ctx, cluster, tempest, func() progress {
			verdict, running := steps.Condition(tempest, "TestsPassed"), field(tempest, "status", "running")
			switch ended := strings.HasSuffix(field(tempest, "status", "results", "job"), engine.Digest(request)); {
			case ended && verdict.Status == metav1.ConditionTrue:
				return progress{text: verdict.Message + ".", done: true}
			case ended:
				failed, _, _ := unstructured.NestedStringSlice(tempest.Object, "status", "results", "failedTestNames")
				return progress{failure: errors.New(strings.Join(append([]string{verdict.Message}, failed...), "\n  "))}
			case running != "":
				return progress{text: "Job " + running + " is running"}
			case isTrue(tempest, commonv1.ConditionReady):
				return progress{text: "waiting for the run to start"}
			}
			return progress{text: steps.Condition(tempest, commonv1.ConditionReady).Message}
		})
	})
}
