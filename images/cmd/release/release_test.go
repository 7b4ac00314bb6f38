package main

import (
	"io"
	"log"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/charts"
	"github.com/c5c3/c5c3/images"
)

const workspace = "../../.."

// localRegistry is on the loopback address.
type localRegistry struct{ host string }

func startRegistry(t *testing.T) localRegistry {
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	t.Cleanup(server.Close)
	return localRegistry{strings.TrimPrefix(server.URL, "http://")}
}

func (r localRegistry) repositories(t *testing.T) []string {
	t.Helper()
	address, err := name.NewRegistry(r.host)
	require.NoError(t, err)
	names, err := remote.Catalog(t.Context(), address)
	require.NoError(t, err)
	return names
}

func (r localRegistry) release(t *testing.T, tag string) (string, error) {
	output, err := exec.CommandContext(t.Context(), "make", "-C", workspace, "release", "TAG="+tag, "REGISTRY="+r.host+"/ours").CombinedOutput()
	return string(output), err
}

func (r localRegistry) rendered(t *testing.T, chart string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "helm", "template", "oci://"+r.host+"/ours/charts/"+chart, "--plain-http", "--version", versionOf(t, chart)).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return string(output)
}

func versionOf(t *testing.T, chart string) string {
	t.Helper()
	read, err := charts.Read(workspace+"/charts", chart)
	require.NoError(t, err)
	return read.Version
}

func planned(t *testing.T, tag string) (release, error) {
	return plan(images.Options{Workspace: workspace, Registry: "r.example/ours/", CacheDir: t.TempDir()}, tag)
}

func TestEveryChartHasATag(t *testing.T) {
	all, err := charts.List(workspace + "/charts")
	require.NoError(t, err)
	require.NotEmpty(t, all)
	for _, chart := range all {
		module := map[string]string{"c5c3-operator": "orchestrator", "labels-injector": "labels-injector"}[chart.Name]
		if module == "" {
			module = "operators/" + strings.TrimSuffix(chart.Name, "-operator")
		}
		r, err := planned(t, module+"/v"+chart.Version)
		require.NoError(t, err)
		assert.Equal(t, "r.example/ours/"+chart.Name+":"+chart.Version, r.imageRef.String())
		assert.Equal(t, "r.example/ours/charts/"+chart.Name+":"+chart.Version, r.chartRef.String())
	}
}

func TestABadTagIsRefused(t *testing.T) {
	for tag, cause := range map[string]string{
		"v0.1.0":                        "not a directory and a version",
		"operators/nova/0.1.0":          "not a directory and a version",
		"operators/zun/v0.1.0":          "no image or chart is built from operators/zun",
		"operators/nova/v99.0.0":        "appVersion",
		"orchestrator/function/v99.0.0": "definition's tag",
		"charts/c5c3/v99.0.0":           "charts/c5c3/Chart.yaml",
	} {
		_, err := planned(t, tag)
		assert.ErrorContains(t, err, cause, tag)
	}
}

func TestAChartIsPublishedOnceAndFollowsItsRegistry(t *testing.T) {
	r, tag := startRegistry(t), "charts/c5c3/v"+versionOf(t, charts.Umbrella)
	output, err := r.release(t, tag)
	require.NoError(t, err, output)
	assert.Equal(t, []string{"ours/charts/c5c3"}, r.repositories(t))
	rendered := r.rendered(t, charts.Umbrella)
	assert.Contains(t, rendered, r.host+"/ours/nova-operator:")
	assert.NotContains(t, rendered, `"`+images.DefaultRegistry)

	output, err = r.release(t, tag)
	assert.Error(t, err)
	assert.Contains(t, output, "published already")
}
