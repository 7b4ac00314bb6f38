// Package tree walks the GitOps tree in the order that Flux would, for tests that run without Flux's controllers.
package tree

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
)

var variable = regexp.MustCompile(`\$\{(\w+)\}`)

// Tree builds with the kubectl on PATH.
type Tree struct {
	// Source returns the directory with the content of a GitRepository, given its URL and tag. Both are empty for the tree's own.
	// An empty directory leaves the step without objects.
	Source func(url, tag string) (string, error)
}

// Step is one of Flux's Kustomizations, built.
type Step struct {
	kustomizev1.Kustomization
	Objects []*unstructured.Unstructured
	// Remote lists the resources that are URLs, which were left out.
	Remote []string
	// After names every step that it waits for, or that those wait for.
	After []string
}

// Steps returns those of a cluster, such as management, each after the ones that it depends on. The first is the cluster's own directory.
func (t Tree) Steps(ctx context.Context, cluster string) (done []Step, err error) {
	var root Step
	root.Name, root.Namespace, root.Spec.Path = "flux-system", "flux-system", "flux/clusters/"+cluster
	root.Spec.SourceRef.Name = root.Name
	for pending := []Step{root}; len(pending) > 0; {
		i := slices.IndexFunc(pending, func(s Step) bool { return s.waitsOnlyFor(done) })
		if i < 0 {
			return nil, fmt.Errorf("the Kustomization %s depends on one that is missing, or on itself", pending[0].Name)
		}
		step := pending[i]
		for _, dependency := range step.Spec.DependsOn {
			step.After = slices.Concat(step.After, named(done, dependency.Name).After, []string{dependency.Name})
		}
		if err := t.build(ctx, &step, done); err != nil {
			return nil, fmt.Errorf("the Kustomization %s: %w", step.Name, err)
		}
		done, pending = append(done, step), slices.Delete(pending, i, i+1)
		for _, object := range step.Objects {
			if object.GroupVersionKind() == kustomizev1.GroupVersion.WithKind(kustomizev1.KustomizationKind) {
				child := Step{After: append(slices.Clone(step.After), step.Name)}
				if err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(object.Object, &child.Kustomization, true); err != nil {
					return nil, fmt.Errorf("the Kustomization %s: %w", object.GetName(), err)
				}
				pending = append(pending, child)
			}
		}
	}
	return done, nil
}

func (s Step) waitsOnlyFor(done []Step) bool {
	return !slices.ContainsFunc(s.Spec.DependsOn, func(d kustomizev1.DependencyReference) bool { return named(done, d.Name) == nil })
}

func named(steps []Step, name string) *Step {
	if i := slices.IndexFunc(steps, func(s Step) bool { return s.Name == name }); i >= 0 {
		return &steps[i]
	}
	return nil
}

// Find returns an object from one of the steps that s waits for, or from s itself, or else nil.
func (s Step) Find(steps []Step, kind, name string) *unstructured.Unstructured {
	for _, step := range append(slices.DeleteFunc(slices.Clone(steps), func(other Step) bool { return !slices.Contains(s.After, other.Name) }), s) {
		for _, object := range step.Objects {
			if object.GetKind() == kind && object.GetName() == name {
				return object
			}
		}
	}
	return nil
}

func (t Tree) build(ctx context.Context, step *Step, done []Step) error {
	var url, tag string
	if name := step.Spec.SourceRef.Name; name != "flux-system" {
		repository := step.Find(done, "GitRepository", name)
		if repository == nil {
			return fmt.Errorf("there is no GitRepository %s", name)
		}
		url, _, _ = unstructured.NestedString(repository.Object, "spec", "url")
		tag, _, _ = unstructured.NestedString(repository.Object, "spec", "ref", "tag")
	}
	source, err := t.Source(url, tag)
	if err != nil || source == "" {
		return err
	}
	text, err := step.kustomize(ctx, filepath.Join(source, step.Spec.Path))
	if err == nil && step.Spec.PostBuild != nil {
		text, err = step.substitute(text, done)
	} else if unset := variable.Find(text); err == nil && unset != nil && url == "" {
		err = fmt.Errorf("it has %s, and no postBuild", unset)
	}
	if err != nil {
		return err
	}
	step.Objects, err = Decode(text)
	for _, object := range step.Objects {
		if namespace := step.Spec.TargetNamespace; namespace != "" {
			object.SetNamespace(namespace)
		}
	}
	return err
}

// kustomize takes every file of a directory that has no kustomization.yaml, as Flux does.
func (s *Step) kustomize(ctx context.Context, dir string) (text []byte, err error) {
	files, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
	if err != nil || len(files) == 0 {
		return nil, errors.Join(err, fmt.Errorf("%s has no YAML file", s.Spec.Path))
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if filepath.Base(file) != "kustomization.yaml" {
			text = slices.Concat(text, []byte("\n---\n"), content)
			continue
		}
		var listed struct{ Resources []string }
		if err := yaml.Unmarshal(content, &listed); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if s.Remote = slices.DeleteFunc(listed.Resources, func(resource string) bool { return !strings.Contains(resource, "://") }); len(s.Remote) > 0 {
			return nil, nil
		}
		var complaint bytes.Buffer
		build := exec.CommandContext(ctx, "kubectl", "kustomize", dir)
		build.Stderr = &complaint
		if text, err = build.Output(); err != nil {
			return nil, fmt.Errorf("%w: %s", err, &complaint)
		}
		return text, nil
	}
	return text, nil
}

// substitute refuses a variable that is unset, which Flux would leave empty.
func (s Step) substitute(text []byte, done []Step) (_ []byte, err error) {
	values := map[string]string{}
	for _, from := range s.Spec.PostBuild.SubstituteFrom {
		settings := s.Find(done, from.Kind, from.Name)
		if settings == nil {
			return nil, fmt.Errorf("it does not wait for %s %s", from.Kind, from.Name)
		}
		data, _, _ := unstructured.NestedStringMap(settings.Object, "data")
		maps.Copy(values, data)
	}
	maps.Copy(values, s.Spec.PostBuild.Substitute)
	text = variable.ReplaceAllFunc(text, func(use []byte) []byte {
		value, set := values[string(variable.FindSubmatch(use)[1])]
		if !set {
			err = fmt.Errorf("%s is not set", use)
		}
		return []byte(value)
	})
	return text, err
}

// Decode reads the objects in a stream of YAML documents.
func Decode(text []byte) (objects []*unstructured.Unstructured, err error) {
	for decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(text)); ; {
		var document runtime.RawExtension
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if len(document.Raw) > 0 {
			objects = append(objects, &unstructured.Unstructured{})
			if err := objects[len(objects)-1].UnmarshalJSON(document.Raw); err != nil {
				return nil, err
			}
		}
	}
}

// Text is a string field of an object, and empty if there is none.
func Text(object *unstructured.Unstructured, path ...string) string {
	value, _, _ := unstructured.NestedString(object.Object, path...)
	return value
}
