package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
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

const fernetKeys = "fernetKeys"

var rotationTypes = []string{
	string(c5c3v1.RotateApplicationCredential), string(c5c3v1.RotateDatabase), string(c5c3v1.RotateMessaging),
	string(c5c3v1.RotateServicePassword), string(c5c3v1.RotateAdminPassword), fernetKeys,
}

func (a *app) rotateCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "rotate [NAME] [--service SERVICE] [--type TYPE]", Short: "Replace a credential now",
		Example: "  c5c3ctl rotate --service nova --type database\n  c5c3ctl rotate --type adminPassword",
	}
	o := a.newOperation(command)
	target := command.Flags().String("service", "", "Whose credential it is: a service's name, nova-compute or k-orc")
	kind := command.Flags().String("type", rotationTypes[0], "One of "+strings.Join(rotationTypes, ", "))
	choices(command, "type", rotationTypes...)
	choices(command, "service", append(serviceNames(), "nova-compute", "k-orc")...)
	return a.onCloud(command, func(ctx context.Context, cluster *kube.Cluster, name string) error {
		switch {
		case !slices.Contains(rotationTypes, *kind):
			return fmt.Errorf("unknown type %q: the types are %s", *kind, strings.Join(rotationTypes, ", "))
		case *target == "" && *kind != fernetKeys && *kind != string(c5c3v1.RotateAdminPassword):
			return errors.New("say whose credential it is, with --service")
		}
		plane, err := runningCloud(ctx, cluster, name)
		if err != nil {
			return err
		} else if *kind == fernetKeys {
			return o.rotateFernetKeys(ctx, cluster, plane)
		}
		return o.rotate(ctx, cluster, plane, cmp.Or(*target, "admin"), *kind)
	})
}

func (o *operation) rotate(ctx context.Context, cluster *kube.Cluster, plane client.Object, target, kind string) error {
	rotation, created, err := rotationFor(ctx, cluster, plane, target, kind)
	if err != nil {
		return err
	}
	request, err := ask(ctx, cluster, rotation, commonv1.RotateAnnotation)
	if err != nil {
		return err
	}
	return o.follow(ctx, cluster, rotation, func() progress {
		rotated := steps.Condition(rotation, "Rotated")
		switch {
		case rotated.Reason == engine.ReasonInvalidSpec && created:
			return progress{failure: errors.Join(errors.New(rotated.Message), cluster.Delete(ctx, rotation))}
		case field(rotation, "status", "lastRequest") != request && rotated.Status == metav1.ConditionTrue:
			return progress{text: "waiting for the operator"}
		case rotated.Status == metav1.ConditionTrue:
			return progress{text: "Rotated: " + rotated.Message + ".", done: true}
		}
		return progress{text: rotated.Message}
	})
}

// rotationFor creates a CredentialRotation without a schedule, if the credential has none.
func rotationFor(ctx context.Context, cluster *kube.Cluster, plane client.Object, target, kind string) (_ *unstructured.Unstructured, created bool, _ error) {
	rotationKind := c5c3v1.GroupVersion.WithKind("CredentialRotation")
	all, err := cluster.All(ctx, rotationKind, client.InNamespace(plane.GetNamespace()))
	if err != nil {
		return nil, false, err
	}
	for i := range all {
		if cmp.Or(field(&all[i], "spec", "controlPlaneRef", "name"), plane.GetName()) == plane.GetName() &&
			cmp.Or(field(&all[i], "spec", "targetServiceUser"), "admin") == target && field(&all[i], "spec", "rotationType") == kind {
			return &all[i], false, nil
		}
	}
	rotation, err := steps.Unstructured(rotationKind, metav1.ObjectMeta{
		// The ControlPlane may want the name without this ending later.
		Namespace: plane.GetNamespace(), Name: strings.ToLower(plane.GetName() + "-" + target + "-" + kind + "-on-demand"),
		OwnerReferences: []metav1.OwnerReference{{APIVersion: c5c3v1.GroupVersion.String(), Kind: kube.ControlPlaneKind.Kind, Name: plane.GetName(), UID: plane.GetUID()}},
	}, c5c3v1.CredentialRotationSpec{
		ControlPlaneRef: &c5c3v1.ControlPlaneRef{Name: commonv1.ObjectName(plane.GetName())}, TargetServiceUser: commonv1.ObjectName(target), RotationType: c5c3v1.RotationType(kind),
	})
	if err != nil {
		return nil, false, err
	}
	return rotation, true, cluster.Create(ctx, rotation)
}

func (o *operation) rotateFernetKeys(ctx context.Context, cluster *kube.Cluster, plane client.Object) error {
	keystone, err := serviceOf(ctx, cluster, plane, catalog.Keystone.Name)
	if err != nil {
		return err
	}
	if _, err := ask(ctx, cluster, keystone, commonv1.RotateAnnotation); err != nil {
		return err
	}
	last := func() string { return field(keystone, "status", "fernet", "lastRotation") }
	before := last()
	return o.follow(ctx, cluster, keystone, func() progress {
		if last() != before {
			return progress{text: "Rotated at " + last() + ".", done: true}
		}
		return progress{text: "the next rotation is at " + field(keystone, "status", "fernet", "nextRotation")}
	})
}
