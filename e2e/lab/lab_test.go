package lab

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const controlPlane = "apiVersion: c5c3.io/v1alpha1\nkind: ControlPlane\nmetadata: {name: production, namespace: prod}\nspec: {}\n"

func TestCloudFileMovesIntoTheLabsNamespace(t *testing.T) {
	cloud, err := parseCloudFile([]byte("# A comment.\n---\n" + controlPlane + "---\napiVersion: v1\nkind: Secret\nmetadata: {name: db, namespace: prod}\n---\n"))
	require.NoError(t, err)
	assert.JSONEq(t, `{"apiVersion": "v1", "kind": "List", "items": [
		{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db", "namespace": "openstack"}},
		{"apiVersion": "c5c3.io/v1alpha1", "kind": "ControlPlane", "metadata": {"name": "cloud", "namespace": "openstack"}, "spec": {}}
	]}`, string(cloud))
}

func TestBadCloudFile(t *testing.T) {
	for content, want := range map[string]string{
		"":                                    "exactly one ControlPlane of the group c5c3.io, and found 0",
		controlPlane + "---\n" + controlPlane: "found 2",
		controlPlane + "---\nspec: {}\n":      "document 2 lacks a kind",
		"kind: [\n":                           "document 1:",
	} {
		_, err := parseCloudFile([]byte(content))
		assert.ErrorContains(t, err, want)
	}
}

func TestBadInputIsRefusedBeforeAnythingStarts(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("C5C3_CACHE", cache)
	l, err := New(io.Discard)
	require.NoError(t, err)

	assert.ErrorContains(t, l.Up(t.Context(), Options{CloudFile: filepath.Join(cache, "absent.yaml")}), "absent.yaml")
	assert.ErrorContains(t, l.Up(t.Context(), Options{Until: "lunch"}), `unknown step "lunch"`)
	assert.ErrorContains(t, l.E2E(t.Context(), "nightly", "", Options{}), `unknown suite "nightly"; the suites are chaos, core`)
	assert.NoError(t, l.Down(t.Context()))
	assert.NoDirExists(t, l.dir)
}

func TestMachineCheckNamesAllThatIsLacking(t *testing.T) {
	assert.NoError(t, machine{arch: "amd64", memory: 8 * gib, freeDisk: 20 * gib}.check())
	assert.NoError(t, machine{arch: "amd64", memory: 8 * gib, freeDisk: 5 * gib, warm: true}.check())

	err := machine{arch: "arm64", memory: 4 * gib, freeDisk: 5 * gib, dir: "/cache", dirOnOverlay: true}.check()
	for _, want := range []string{"this one is arm64", "memory, and there are 4.0", "15 GiB free in /cache", "overlayfs"} {
		assert.ErrorContains(t, err, want)
	}
}

func TestOnlyTheNamedServicesGetTheirImages(t *testing.T) {
	cloud, err := parseCloudFile([]byte("apiVersion: c5c3.io/v1alpha1\nkind: ControlPlane\nspec: {services: {swift: {}}, restore: {}}"))
	require.NoError(t, err)
	all := func() []string {
		return []string{"backup", "cinder", "heat", "labels-injector", "nova", "radosgw", "swift", "swift-operator"}
	}
	assert.Equal(t, []string{"backup", "nova", "radosgw", "swift"}, (&launch{cloud: cloud}).neededImages(all()))
	assert.Equal(t, []string{"backup", "cinder", "nova", "radosgw", "swift"}, (&launch{cloud: cloud, withExtras: true}).neededImages(all()))
}

func TestStaleImages(t *testing.T) {
	loaded := map[string]string{
		"ghcr.io/c5c3/lab/nova-operator:new": "sha256:n",
		"ghcr.io/c5c3/lab/nova-operator:old": "sha256:o",
		"ghcr.io/c5c3/nova:2025.1":           "sha256:s",
		"sha256:id-of-new":                   "sha256:n",
		"sha256:id-of-old":                   "sha256:o",
		"sha256:id-of-service":               "sha256:s",
		"sha256:id-of-overwritten":           "sha256:x",
	}
	assert.Equal(t,
		[]string{"ghcr.io/c5c3/lab/nova-operator:old", "sha256:id-of-old", "sha256:id-of-overwritten"},
		staleImages(loaded, []string{"ghcr.io/c5c3/lab/nova-operator:new"}))
}

func TestOnlyOpenStackAndTerminalVariablesGoInside(t *testing.T) {
	assert.Equal(t, []string{"OS_CLOUD=other", "TERM=xterm"},
		forwardedEnv([]string{"KUBECONFIG=/home/me/production", "OS_CLOUD=other", "HTTPS_PROXY=http://proxy", "TERM=xterm"}))
}
