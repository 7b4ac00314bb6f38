//go:build e2e

package suites

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/cel-go/cel"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	"github.com/c5c3/c5c3/flux/tree"
)

// fork is a user's copy of flux/, and stands in for Flux's controllers.
type fork struct {
	dir string
	// released has what each HelmRelease last asked for.
	released map[string]string
}

// newFork makes the changes that the lab needs.
func newFork(t *testing.T) *fork {
	f := &fork{dir: t.TempDir(), released: map[string]string{}}
	require.NoError(t, os.CopyFS(filepath.Join(f.dir, "flux"), os.DirFS("../../flux")))
	f.edit(t, "settings/settings.yaml", "ghcr.io/c5c3", fixture.Registry)
	f.edit(t, "apps/crossplane/packages/provider.yaml", "xpkg.crossplane.io", fixture.Registry)
	// The lab has no load balancer, and routes its cluster IPs to the pool.
	f.edit(t, "apps/crossplane/config/clouds.yaml", "maxReplicas: 1", "maxReplicas: 1\n        controlPlane: {compute: {access: {type: ClusterIP}}}")
	return f
}

func (f *fork) edit(t *testing.T, file, old, text string) {
	path := filepath.Join(f.dir, "flux", file)
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, 1, bytes.Count(content, []byte(old)), "%q in %s", old, file)
	require.NoError(t, os.WriteFile(path, bytes.Replace(content, []byte(old), []byte(text), 1), 0o600))
}

// reconcile leaves out the example claims, and the upstream operators, which the lab has installed in its own way.
func (f *fork) reconcile(t *testing.T, name string, flags ...string) {
	steps, err := tree.Tree{Source: func(url, _ string) (string, error) {
		if url != "" {
			return "", nil
		}
		return f.dir, nil
	}}.Steps(t.Context(), name)
	require.NoError(t, err)
	for _, step := range steps {
		if !slices.ContainsFunc([]string{"c5c3", "crossplane", "tenant"}, func(app string) bool { return strings.HasPrefix(step.Spec.Path, "./flux/apps/"+app) }) {
			continue
		}
		t.Logf("%s: %s", name, step.Name)
		var releases errgroup.Group
		releases.SetLimit(3)
		var plain []*unstructured.Unstructured
		for _, object := range step.Objects {
			if object.GetKind() == "HelmRelease" {
				helm := helmFor(t, steps, step, object, flags)
				if asked := fmt.Sprint(helm.Args, object.Object); f.released[object.GetName()] != asked {
					f.released[object.GetName()] = asked
					releases.Go(func() error {
						_, err := command.Output(t.Context(), command.Local{}, helm)
						return err
					})
				}
			} else if !strings.HasSuffix(object.GroupVersionKind().Group, "fluxcd.io") {
				plain = append(plain, object)
			}
		}
		require.NoError(t, releases.Wait())
		applyAndCheck(t, step, plain, flags)
	}
}

func helmFor(t *testing.T, steps []tree.Step, step tree.Step, release *unstructured.Unstructured, flags []string) command.Command {
	helm := command.New(append([]string{
		"helm", "upgrade", "--install", tree.Text(release, "spec", "releaseName"), "--namespace", tree.Text(release, "spec", "targetNamespace"),
		"--create-namespace", "--wait", "--timeout=10m", "--values=-",
	}, flags...)...)
	if release.GetName() == "crossplane" {
		helm.Args = append(helm.Args, os.Getenv(fixture.CrossplaneChartVariable),
			"--set=image.repository="+fixture.Registry+"/crossplane,image.tag=v"+tree.Text(release, "spec", "chart", "spec", "version"))
	} else {
		source := step.Find(steps, tree.Text(release, "spec", "chartRef", "kind"), tree.Text(release, "spec", "chartRef", "name"))
		require.NotNil(t, source, "the source of %s", release.GetName())
		helm.Args = append(helm.Args, tree.Text(source, "spec", "url"), "--version", tree.Text(source, "spec", "ref", "tag"), "--plain-http")
	}
	values, _, _ := unstructured.NestedMap(release.Object, "spec", "values")
	encoded, err := json.Marshal(values)
	require.NoError(t, err)
	helm.Stdin = bytes.NewReader(encoded)
	return helm
}

// applyAndCheck waits for the step's own health checks.
func applyAndCheck(t *testing.T, step tree.Step, objects []*unstructured.Unstructured, flags []string) {
	if len(objects) == 0 {
		return
	}
	list, err := json.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": objects})
	require.NoError(t, err)
	eventually(t, changeTimeout, func(ctx context.Context) error { return cluster.Apply(ctx, list, flags...) })

	environment, err := cel.NewEnv(cel.Variable("status", cel.DynType))
	require.NoError(t, err)
	for _, check := range step.Spec.HealthCheckExprs {
		compiled, issues := environment.Compile(check.Current)
		require.NoError(t, issues.Err())
		healthy, err := environment.Program(compiled)
		require.NoError(t, err)
		checked := slices.DeleteFunc(slices.Clone(objects), func(o *unstructured.Unstructured) bool {
			return o.GetAPIVersion() != check.APIVersion || o.GetKind() != check.Kind
		})
		require.NotEmpty(t, checked, "what %s checks as a %s", step.Name, check.Kind)
		for _, object := range checked {
			eventually(t, changeTimeout, func(ctx context.Context) error {
				live, err := kubectl.Get[map[string]any](ctx, cluster, append(flags, check.Kind+"."+object.GroupVersionKind().Group, object.GetName())...)
				if result, _, _ := healthy.Eval(live); err == nil && (result == nil || result.Value() != true) {
					return fmt.Errorf("%s %s is not healthy: %v", check.Kind, object.GetName(), live["status"])
				}
				return err
			})
		}
	}
}
