package integration

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	xpv1 "github.com/crossplane/crossplane/apis/v2/apiextensions/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	chartdir "github.com/c5c3/c5c3/charts"
	"github.com/c5c3/c5c3/flux/tree"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

// oldCrossplane is the line before the one that flux/ pins.
const oldCrossplane = "github.com/crossplane/crossplane@v1.20.11"

// download returns the directory of a module, which holds its CRDs and its chart.
func download(t *testing.T, module string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", "mod", "download", "-json", module)
	command.Dir = t.TempDir()
	output, err := command.Output()
	require.NoError(t, err, "%s", output)
	var found struct{ Dir string }
	require.NoError(t, json.Unmarshal(output, &found))
	return found.Dir
}

func printedBy(t *testing.T, input any, args ...string) []*unstructured.Unstructured {
	t.Helper()
	encoded, err := json.Marshal(input)
	require.NoError(t, err)
	var complaint bytes.Buffer
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	command.Stdin, command.Stderr = bytes.NewReader(encoded), &complaint
	output, err := command.Output()
	require.NoError(t, err, "%s", &complaint)
	objects, err := tree.Decode(output)
	require.NoError(t, err)
	return objects
}

// installation stands in for Flux's controllers, and for Crossplane's package manager.
type installation struct {
	space
	steps []tree.Step
	// crossplane, if set, is a module to use in place of the pinned one.
	crossplane string
	// definedBy names the step that brought each API group.
	definedBy map[string]string
	rendered  []string
}

func newInstallation(t *testing.T, s *site, cluster, crossplane string) *installation {
	f := &installation{space: space{s, t, ""}, crossplane: crossplane, definedBy: map[string]string{}}
	var err error
	f.steps, err = tree.Tree{Source: func(url, tag string) (string, error) {
		if url == "" {
			return "../..", nil
		}
		major, _, _ := strings.Cut(tag, ".")
		return download(t, strings.TrimPrefix(url, "https://")+"/"+major+"@"+tag), nil
	}}.Steps(t.Context(), cluster)
	require.NoError(t, err)
	f.installFlux()
	return f
}

// installFlux leaves out its controllers.
func (f *installation) installFlux() {
	f.applyAll("flux-system", slices.DeleteFunc(printedBy(f.t, nil, "flux", "install", "--export", "--components=source-controller,kustomize-controller,helm-controller"),
		func(o *unstructured.Unstructured) bool {
			return o.GetKind() != "CustomResourceDefinition" && o.GetKind() != "Namespace"
		}))
}

func bareSite(t *testing.T) *site {
	cluster, err := testenv.Start()
	t.Cleanup(func() { assert.NoError(t, cluster.Stop()) })
	require.NoError(t, err)
	return &site{Cluster: cluster}
}

func applyWith(t *testing.T, c client.Client, object *unstructured.Unstructured, owner string, options ...client.ApplyOption) error {
	return c.Apply(t.Context(), client.ApplyConfigurationFromUnstructured(object), append(options, client.FieldOwner(owner), client.ForceOwnership)...)
}

func (s space) as(account, namespace string) client.Client {
	config := rest.CopyConfig(s.Config)
	config.Impersonate.UserName = "system:serviceaccount:" + namespace + ":" + account
	c, err := client.New(config, client.Options{})
	require.NoError(s.t, err)
	return c
}

// install takes the steps whose path passes.
func (f *installation) install(wanted func(path string) bool) {
	for _, step := range f.steps {
		if !wanted(step.Spec.Path) {
			continue
		}
		applier := f.Client
		if account := step.Spec.ServiceAccountName; account != "" {
			applier = f.as(account, step.Namespace)
		}
		for _, object := range namespacesFirst(step.Objects) {
			if from, known := f.definedBy[object.GroupVersionKind().Group]; known && from != step.Name {
				assert.Contains(f.t, step.After, from, "what %s waits for, with its %s", step.Name, object.GetKind())
			}
			f.until(func() (bool, string) {
				err := applyWith(f.t, applier, object.DeepCopy(), "flux")
				// The authorizer and discovery lag behind.
				if err == nil || (!strings.Contains(err.Error(), "forbidden: User") && !strings.Contains(err.Error(), "no matches for")) {
					require.NoError(f.t, err, "%s %s of %s", object.GetKind(), object.GetName(), step.Name)
				}
				return err == nil, step.Name + " may not apply " + object.GetName()
			})
			f.actOnApplied(step, object)
		}
	}
}

func namespacesFirst(objects []*unstructured.Unstructured) []*unstructured.Unstructured {
	rank := func(o *unstructured.Unstructured) int {
		return slices.Index([]string{"CustomResourceDefinition", "Namespace"}, o.GetKind())
	}
	return slices.SortedStableFunc(slices.Values(objects), func(a, b *unstructured.Unstructured) int { return rank(b) - rank(a) })
}

func (f *installation) actOnApplied(step tree.Step, object *unstructured.Unstructured) {
	switch object.GetKind() {
	case "HelmRelease":
		f.release(step, object)
	case "Provider":
		_, version, _ := strings.Cut(tree.Text(object, "spec", "package"), ":")
		f.installCRDs(step.Name, download(f.t, "github.com/crossplane-contrib/provider-kubernetes@"+version)+"/package/crds/kubernetes.crossplane.io_*")
	case "CompositeResourceDefinition":
		var xrd xpv1.CompositeResourceDefinition
		require.NoError(f.t, steps.Convert(object, &xrd))
		xrd.Spec.Scope = new(xpv1.CompositeResourceScopeLegacyCluster)
		composite, err := xcrd.ForCompositeResource(&xrd)
		require.NoError(f.t, err)
		claim, err := xcrd.ForCompositeResourceClaim(&xrd)
		require.NoError(f.t, err)
		f.define(step.Name, composite, claim)
	}
}

// release renders our charts, and those that a Go module holds, with the release's values.
func (f *installation) release(step tree.Step, release *unstructured.Unstructured) {
	name, namespace := release.GetName(), tree.Text(release, "spec", "targetNamespace")
	kind, source := tree.Text(release, "spec", "chartRef", "kind"), tree.Text(release, "spec", "chartRef", "name")
	if kind == "" {
		kind, source = tree.Text(release, "spec", "chart", "spec", "sourceRef", "kind"), tree.Text(release, "spec", "chart", "spec", "sourceRef", "name")
	}
	repository := step.Find(f.steps, kind, source)
	require.NotNil(f.t, repository, "the source of %s", name)
	version, chart := tree.Text(release, "spec", "chart", "spec", "version")+tree.Text(repository, "spec", "ref", "tag"), f.t.TempDir()
	assert.Regexp(f.t, `^v?\d+\.\d+\.\d+$`, version, "the pin of %s", name)

	switch ours, err := chartdir.Read(charts, name); {
	case err == nil:
		assert.Equal(f.t, "oci://ghcr.io/c5c3/charts/"+name+":"+ours.Version, tree.Text(repository, "spec", "url")+":"+version, "run `make generate`")
		require.NoError(f.t, chartdir.Assemble(charts, name, chart))
	case name == "crossplane":
		if f.crossplane == "" {
			f.crossplane = "github.com/crossplane/crossplane/v2@v" + version
		}
		module := download(f.t, f.crossplane)
		f.installCRDs(step.Name, module+"/cluster/crds/*")
		chart = module + "/cluster/charts/crossplane"
	case name == "rook-ceph":
		f.installCRDs(step.Name, download(f.t, "github.com/rook/rook@"+version)+"/deploy/examples/crds.yaml")
		chart = ""
	default:
		return
	}
	require.NoError(f.t, client.IgnoreAlreadyExists(f.Client.Create(f.t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}})))
	if chart != "" {
		values, _, _ := unstructured.NestedMap(release.Object, "spec", "values")
		f.applyAll(step.Name, printedBy(f.t, values, "helm", "template", name, chart, "--namespace", namespace, "--values=-"))
		f.rendered = append(f.rendered, name)
	}
}

// applyAll only tries a workload, since no pod runs here.
func (f *installation) applyAll(step string, objects []*unstructured.Unstructured) {
	var crds []*apiextensionsv1.CustomResourceDefinition
	for _, object := range namespacesFirst(objects) {
		switch object.GetKind() {
		case "CustomResourceDefinition":
			crds = append(crds, &apiextensionsv1.CustomResourceDefinition{})
			require.NoError(f.t, steps.Convert(object, crds[len(crds)-1]))
		case "Deployment":
			require.NoError(f.t, applyWith(f.t, f.Client, object, "flux", client.DryRunAll), object.GetName())
		default:
			require.NoError(f.t, applyWith(f.t, f.Client, object, "flux"), "%s %s", object.GetKind(), object.GetName())
		}
	}
	f.define(step, crds...)
}

func (f *installation) installCRDs(step, pattern string) {
	files, err := filepath.Glob(pattern)
	require.NoError(f.t, err)
	require.NotEmpty(f.t, files, pattern)
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(f.t, err)
		objects, err := tree.Decode(content)
		require.NoError(f.t, err)
		f.applyAll(step, objects)
	}
}

func (f *installation) define(step string, crds ...*apiextensionsv1.CustomResourceDefinition) {
	for _, crd := range crds {
		crd.OwnerReferences, crd.Spec.Conversion = nil, nil // There is no owner here, and no webhook.
		f.definedBy[crd.Spec.Group] = step
	}
	_, err := envtest.InstallCRDs(f.Config, envtest.CRDInstallOptions{CRDs: crds, MaxTime: patience})
	require.NoError(f.t, err)
}

func everything(string) bool { return true }

// isExample picks the claims of the regions and the tenants.
func isExample(path string) bool {
	return strings.Contains(path, "/regions/") || strings.Contains(path, "/tenants/")
}

func TestTheFluxTree(t *testing.T) {
	t.Parallel()
	x := newCrossplane(t, bareSite(t), bareSite(t), "")
	x.management.install(isExample)
	x.within(t, "its example claims become Ready", x.composeExamples)

	installed := []*installation{x.management, x.storage}
	for _, cluster := range []string{"control-plane", "hypervisor"} {
		f := newInstallation(t, x.storage.site, cluster, "")
		f.install(everything)
		installed = append(installed, f)
	}
	var rendered, remote []string
	for _, f := range installed {
		rendered = append(rendered, f.rendered...)
		for _, step := range f.steps {
			remote = append(remote, step.Remote...)
		}
	}
	all, err := chartdir.List(charts)
	require.NoError(t, err)
	want := []string{"crossplane"}
	for _, chart := range all {
		want = append(want, chart.Name)
	}
	assert.ElementsMatch(t, want, rendered, "run `make generate`")
	assert.Len(t, remote, 1, "what is not built: RabbitMQ's release file")
}

func (f *installation) confineTenants(t *testing.T) {
	f.t = t
	f.install(isExample)
	tenant := f.as("flux", "tenant-customer-a")
	try := func(h handle) error {
		require.NotNil(t, h.find(), h.id)
		return tenant.Delete(t.Context(), h.named(), client.DryRunAll)
	}
	assert.NoError(t, try(space{f.site, t, "tenant-customer-a"}.object(cloudClaim, "production")))
	assert.ErrorContains(t, try(space{f.site, t, "tenant-customer-b"}.object(cloudClaim, "staging")), "forbidden")
	assert.ErrorContains(t, try(space{f.site, t, "infrastructure"}.object(hypervisorClaim, "hv-pool-a")), "forbidden")
}
