package command

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/c5c3/c5c3/cli/internal/kube"
	"github.com/c5c3/c5c3/cli/internal/manifest"
	"github.com/c5c3/c5c3/cli/internal/scaffold"
	"github.com/c5c3/c5c3/cli/internal/screen"
	"github.com/c5c3/c5c3/cli/internal/validate"
)

// verdict is what checking some files has found.
type verdict struct {
	Valid bool `json:"valid"`
	// Checked counts c5c3's resources, and PassedOver the objects of other kinds.
	Checked    int                `json:"checked"`
	PassedOver int                `json:"passedOver"`
	Problems   []manifest.Problem `json:"problems"`

	documents []manifest.Document
}

func fileFlag(command *cobra.Command, required bool) *[]string {
	files := command.Flags().StringArrayP("filename", "f", nil, "A file of YAML or JSON, a directory of them, or - for standard input")
	cobra.CheckErr(command.MarkFlagFilename("filename", "yaml", "yml", "json"))
	if required {
		cobra.CheckErr(command.MarkFlagRequired("filename"))
	}
	return files
}

func (a *app) read(name string) ([]manifest.Document, []manifest.Problem) {
	if name == "-" {
		return manifest.Read("<stdin>", a.streams.In)
	}
	if entries, err := os.ReadDir(name); err == nil {
		var documents []manifest.Document
		var problems []manifest.Problem
		for _, entry := range entries {
			if !entry.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(entry.Name())) {
				more, wrong := a.read(filepath.Join(name, entry.Name()))
				documents, problems = append(documents, more...), append(problems, wrong...)
			}
		}
		if len(documents)+len(problems) == 0 {
			problems = []manifest.Problem{{File: name, Message: "the directory has no file that ends in .yaml, .yml or .json"}}
		}
		return documents, problems
	}
	file, err := os.Open(name)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, []manifest.Problem{{File: name, Message: failed.Err.Error()}}
	}
	defer file.Close()
	return manifest.Read(name, file)
}

func (a *app) check(ctx context.Context, checker validate.Checker, files []string) verdict {
	v := verdict{Problems: []manifest.Problem{}}
	for _, name := range files {
		documents, problems := a.read(name)
		v.documents, v.Problems = append(v.documents, documents...), append(v.Problems, problems...)
	}
	return v.judge(ctx, checker)
}

func (v verdict) judge(ctx context.Context, checker validate.Checker) verdict {
	found := make([][]manifest.Problem, len(v.documents))
	var checks errgroup.Group
	checks.SetLimit(8)
	for i, document := range v.documents {
		if !validate.IsOurs(document) {
			v.PassedOver++
			continue
		}
		v.Checked++
		checks.Go(func() error {
			found[i] = checker.Check(ctx, document)
			return nil
		})
	}
	_ = checks.Wait() // None fails.
	v.Problems = append(v.Problems, slices.Concat(found...)...)
	slices.SortStableFunc(v.Problems, func(a, b manifest.Problem) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	v.Valid = !slices.ContainsFunc(v.Problems, func(p manifest.Problem) bool { return !p.Warning })
	return v
}

// load reads files for a command that needs a cluster, which takes options that our images lack.
func (a *app) load(ctx context.Context, files []string) ([]manifest.Document, error) {
	v := a.check(ctx, validate.Checker{CustomImages: true}, files)
	for _, problem := range v.Problems {
		a.notef("%s", screen.Plain(problem.String()))
	}
	if !v.Valid {
		return nil, errShown
	}
	return v.documents, nil
}

// loadCloud returns the files' one ControlPlane.
func (a *app) loadCloud(ctx context.Context, files []string) (*unstructured.Unstructured, error) {
	documents, err := a.load(ctx, files)
	planes := slices.DeleteFunc(documents, func(d manifest.Document) bool { return d.GroupVersionKind() != kube.ControlPlaneKind })
	if err != nil || len(planes) != 1 {
		return nil, cmp.Or(err, fmt.Errorf("it takes one ControlPlane, and %s has %d", strings.Join(files, ", "), len(planes)))
	}
	return planes[0].Unstructured, nil
}

// place gives an object the cluster's namespace, or the cluster the object's, as kubectl does.
func (a *app) place(cluster *kube.Cluster, object *unstructured.Unstructured) error {
	if given, own := *a.flags.Namespace, object.GetNamespace(); given != "" && own != "" && given != own {
		return fmt.Errorf("%s %s is in the namespace %s, and --namespace says %s", object.GetKind(), object.GetName(), own, given)
	}
	cluster.Namespace = cmp.Or(object.GetNamespace(), cluster.Namespace)
	object.SetNamespace(cluster.Namespace)
	return nil
}

func (a *app) validateCommand() *cobra.Command {
	command := &cobra.Command{Use: "validate -f FILE", Short: "Find mistakes in a file, without a cluster", Args: cobra.NoArgs}
	files, checker := fileFlag(command, true), validate.Checker{}
	command.Flags().BoolVar(&checker.CustomImages, "custom-images", false, "Only warn of config options that c5c3's images do not take")
	command.RunE = func(command *cobra.Command, _ []string) error {
		v := a.check(command.Context(), checker, *files)
		err := a.print(v, func() {
			for _, problem := range v.Problems {
				a.screen.Linef("%s", screen.Plain(problem.String()))
			}
			word := map[bool]string{true: a.screen.Paint(screen.Green, "Valid"), false: a.screen.Paint(screen.Red, "Not valid")}[v.Valid]
			a.screen.Linef("%s: %d checked, %d of other kinds passed over.", word, v.Checked, v.PassedOver)
		})
		if !v.Valid {
			return cmp.Or(err, errShown)
		}
		return err
	}
	return command
}

func (a *app) initCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "init [NAME]", Short: "Print a ControlPlane to start from", Args: cobra.MaximumNArgs(1), ValidArgsFunction: cobra.NoFileCompletions,
		Example: "  c5c3ctl init --size medium --services cinder,horizon >cloud.yaml",
	}
	size := command.Flags().String("size", "small", "One of "+strings.Join(scaffold.Sizes(), ", "))
	services := command.Flags().StringSlice("services", nil, "Services beside the five default ones")
	choices(command, "size", scaffold.Sizes()...)
	choices(command, "services", scaffold.Services()...)
	command.RunE = func(command *cobra.Command, args []string) error {
		var text bytes.Buffer
		if err := scaffold.Write(&text, cmp.Or(strings.Join(args, ""), "cloud"), cmp.Or(*a.flags.Namespace, "openstack"), *size, *services); err != nil {
			return err
		}
		var v verdict
		v.documents, v.Problems = manifest.Read("", bytes.NewReader(text.Bytes()))
		if v = v.judge(command.Context(), validate.Checker{}); !v.Valid {
			return fmt.Errorf("%s: %s", v.Problems[0].Field, v.Problems[0].Message)
		}
		return a.print(v.documents[0].Object, func() { a.screen.Linef("%s", bytes.TrimSpace(text.Bytes())) })
	}
	return command
}
