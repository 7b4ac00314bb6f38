package command

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/c5c3/c5c3/cli/internal/doctor"
	"github.com/c5c3/c5c3/cli/internal/plan"
	"github.com/c5c3/c5c3/cli/internal/schema"
	"github.com/c5c3/c5c3/cli/internal/screen"
	"github.com/c5c3/c5c3/lib-common/steps"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

func (a *app) planCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "plan -f FILE", Short: "Show what applying a file would do", Args: cobra.NoArgs,
		Long: "Show what applying a file would do, if every pod started and every Job succeeded. It writes nothing, and fails if the cloud would stall.",
	}
	files := fileFlag(command, true)
	command.RunE = func(command *cobra.Command, _ []string) error {
		documents, err := a.load(command.Context(), *files)
		if err != nil {
			return err
		}
		cluster, err := a.connect()
		if err != nil {
			return err
		}
		var resources, inputs []*unstructured.Unstructured
		for _, document := range documents {
			if kind := schema.Of(document.GroupVersionKind()); kind != nil && kind.Namespaced {
				if err := a.place(cluster, document.Unstructured); err != nil {
					return err
				}
				resources = append(resources, document.Unstructured)
			} else if document.GetAPIVersion() == "v1" && slices.Contains([]string{"Secret", "ConfigMap"}, document.GetKind()) {
				inputs = append(inputs, asStored(document.Unstructured))
			}
		}
		if len(resources) == 0 {
			return errors.New("there is no ControlPlane or service to plan")
		} else if other := resources[0].GetNamespace(); slices.ContainsFunc(resources, func(r *unstructured.Unstructured) bool { return r.GetNamespace() != other }) {
			return fmt.Errorf("a plan covers one namespace, and not all these resources are in %s", other)
		}
		for _, input := range inputs {
			input.SetNamespace(cmp.Or(input.GetNamespace(), cluster.Namespace))
		}

		result, err := plan.Make(command.Context(), cluster, append(inputs, resources...))
		if err == nil {
			err = a.print(result, func() { result.Print(a.screen) })
		}
		if err == nil && len(result.Stalls) > 0 {
			return errShown
		}
		return err
	}
	return command
}

// asStored moves a Secret's stringData to its data.
func asStored(object *unstructured.Unstructured) *unstructured.Unstructured {
	texts, _, _ := unstructured.NestedStringMap(object.Object, "stringData")
	for key, text := range texts {
		_ = unstructured.SetNestedField(object.Object, base64.StdEncoding.EncodeToString([]byte(text)), "data", key) // A step names a key that it lacks.
	}
	delete(object.Object, "stringData")
	return object
}

func (a *app) doctorCommand() *cobra.Command {
	command := &cobra.Command{Use: "doctor [-f FILE]", Short: "Check that the cluster has what a default cloud needs, or the file's", Args: cobra.NoArgs}
	files := fileFlag(command, false)
	command.RunE = func(command *cobra.Command, _ []string) error {
		var plane c5c3v1.ControlPlane
		if len(*files) > 0 {
			object, err := a.loadCloud(command.Context(), *files)
			if err != nil {
				return err
			}
			if err := steps.Convert(object, &plane); err != nil {
				return err
			}
		}
		cluster, err := a.connect()
		if err != nil {
			return err
		}
		checks, err := doctor.Examine(command.Context(), cluster, &plane)
		if err != nil {
			return err
		}
		err = a.print(checks, func() {
			marks := map[doctor.Verdict]string{
				doctor.Pass: a.screen.Paint(screen.Green, "✓"), doctor.Warn: a.screen.Paint(screen.Yellow, "!"), doctor.Fail: a.screen.Paint(screen.Red, "✗"),
			}
			for _, check := range checks {
				a.screen.Linef("%s %-20s %s", marks[check.Verdict], check.Name, screen.Plain(check.Message))
			}
		})
		if slices.ContainsFunc(checks, func(check doctor.Check) bool { return check.Verdict == doctor.Fail }) {
			return cmp.Or(err, errShown)
		}
		return err
	}
	return command
}
