// Package command is c5c3ctl's command line.
package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/cli/internal/kube"
	ours "github.com/c5c3/c5c3/cli/internal/schema"
	"github.com/c5c3/c5c3/cli/internal/screen"
)

// errShown fails a command whose output has said why.
var errShown = errors.New("see above")

// app is what the commands share.
type app struct {
	streams genericiooptions.IOStreams
	screen  *screen.Screen
	flags   *genericclioptions.ConfigFlags
	output  string
}

// Run takes the program's name and its arguments, and returns its exit code.
func Run(ctx context.Context, args []string, streams genericiooptions.IOStreams) int {
	a := &app{streams: streams, screen: screen.Of(streams.Out), flags: genericclioptions.NewConfigFlags(true)}
	root, program, args := a.root(), filepath.Base(args[0]), args[1:]
	switch program {
	case "kubectl_complete-c5c3": // kubectl completes a plugin's arguments through a program of this name.
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	case "kubectl-c5c3":
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl c5c3"}
	}
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	} else if !errors.Is(err, errShown) {
		a.notef("error: %v", err)
	}
	return 1
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use: "c5c3ctl", Short: "Check, explain and operate OpenStack clouds that c5c3 runs.", SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			if !slices.Contains([]string{"", "json", "yaml"}, a.output) {
				return fmt.Errorf("unknown output format %q: the formats are json and yaml", a.output)
			}
			return nil
		},
	}
	root.SetIn(a.streams.In)
	root.SetOut(a.streams.Out)
	root.SetErr(a.streams.ErrOut)
	flags := root.PersistentFlags()
	a.flags.AddFlags(flags)
	// kubectl's other flags work too, and would bury each command's own.
	flags.VisitAll(func(flag *pflag.Flag) {
		flag.Hidden = !slices.Contains([]string{"namespace", "context", "kubeconfig"}, flag.Name)
	})
	flags.StringVarP(&a.output, "output", "o", "", "Print json or yaml, in place of text")
	choices(root, "output", "json", "yaml")
	complete(root, "context", a.contexts)
	complete(root, "namespace", func(ctx context.Context) []string {
		return a.clouds(ctx, (*unstructured.Unstructured).GetNamespace, false)
	})

	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Before you apply:", []*cobra.Command{a.initCommand(), a.validateCommand(), a.doctorCommand(), a.planCommand()}},
		{"Looking at a cloud:", []*cobra.Command{a.statusCommand(), a.cloudsCommand(), a.bundleCommand()}},
		{"Operating it:", []*cobra.Command{
			a.rotateCommand(), a.backupCommand(), a.restoreCommand(), a.upgradeCommand(), a.testCommand(), a.pauseCommand(true), a.pauseCommand(false),
		}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	return root
}

// notef writes to standard error, and so leaves what -o prints whole.
func (a *app) notef(format string, args ...any) {
	_, _ = fmt.Fprintf(a.streams.ErrOut, format+"\n", args...)
}

// print writes a value in the format of -o, or else calls text.
func (a *app) print(value any, text func()) (err error) {
	var encoded []byte
	switch a.output {
	case "json":
		encoded, err = json.MarshalIndent(value, "", "  ")
		encoded = append(encoded, '\n')
	case "yaml":
		encoded, err = yaml.Marshal(value)
	default:
		text()
	}
	if err == nil {
		_, err = a.streams.Out.Write(encoded)
	}
	return err
}

func (a *app) connect() (*kube.Cluster, error) {
	config, err := a.flags.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	namespace, _, err := a.flags.ToRawKubeConfigLoader().Namespace()
	if err != nil {
		return nil, err
	}
	return kube.Connect(config, namespace)
}

// onCloud makes a command whose one argument, which may be left out, names a ControlPlane.
func (a *app) onCloud(command *cobra.Command, run func(ctx context.Context, cluster *kube.Cluster, name string) error) *cobra.Command {
	command.Args = cobra.MaximumNArgs(1)
	command.ValidArgsFunction = func(command *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return a.clouds(command.Context(), (*unstructured.Unstructured).GetName, true), cobra.ShellCompDirectiveNoFileComp
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		cluster, err := a.connect()
		if err != nil {
			return err
		}
		return run(command.Context(), cluster, strings.Join(args, ""))
	}
	return command
}

// subject finds a ControlPlane by its name, or a service that runs alone by KIND/NAME.
func subject(ctx context.Context, cluster *kube.Cluster, name string) (*unstructured.Unstructured, error) {
	kindName, own, qualified := strings.Cut(name, "/")
	if !qualified {
		return cluster.Find(ctx, kube.ControlPlaneKind, name)
	}
	for _, group := range ours.Groups() {
		for _, kind := range ours.KindsIn(group) {
			if strings.EqualFold(kind.Kind, kindName) {
				return cluster.Find(ctx, kind.GroupVersionKind, own)
			}
		}
	}
	return nil, fmt.Errorf("%q is none of c5c3's kinds", kindName)
}

func choices(command *cobra.Command, flag string, values ...string) {
	complete(command, flag, func(context.Context) []string { return values })
}

func complete(command *cobra.Command, flag string, values func(context.Context) []string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, func(command *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
		return values(command.Context()), cobra.ShellCompDirectiveNoFileComp
	}))
}

func (a *app) contexts(context.Context) (names []string) {
	config, _ := a.flags.ToRawKubeConfigLoader().RawConfig() // Completion has no place for an error.
	for name := range config.Contexts {
		names = append(names, name)
	}
	return names
}

func (a *app) clouds(ctx context.Context, describe func(*unstructured.Unstructured) string, inNamespace bool) (names []string) {
	cluster, err := a.connect()
	if err != nil {
		return nil
	} else if !inNamespace {
		cluster.Namespace = ""
	}
	all, _ := cluster.All(ctx, kube.ControlPlaneKind, client.InNamespace(cluster.Namespace)) // Completion has no place for an error.
	for i := range all {
		names = append(names, describe(&all[i]))
	}
	return names
}
