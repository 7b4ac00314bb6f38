//go:build e2e

package suites

import (
	"crypto/rand"
	"crypto/sha256"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

// upload returns a check that the object is there, with every byte.
func upload(t *testing.T, container string) (check func()) {
	content := strings.Repeat(rand.Text(), 100_000)
	osc(t, "container create %s", container)
	osc(t, "object create --name dir/é %s %s", container, tempFile(t, content))
	return func() {
		t.Helper()
		assert.Equal(t, sha256.Sum256([]byte(content)), sha256.Sum256([]byte(osc(t, "object save --file - %s dir/é", container))))
		assert.Equal(t, "dir/é", column(t, "Name", "object list %s", container))
	}
}

func swiftKeepsObjects(t *testing.T) {
	check := upload(t, "before")
	check()

	changeCloud(t, `services: {swift: {storage: {replicas: 2}}}`)
	waitForCondition(t, "swifts", "cloud-swift", "RingsBalanced", "Done", "2 copies on 2 pods")
	for _, kind := range []string{"objects", "containers", "accounts"} {
		eventuallyOutput(t, podCommand(fixture.Namespace, "cloud-swift-storage-1", "find", "/srv/node", "-name", "*.data", "-o", "-name", "*.db"), "/"+kind+"/")
	}
	check()
	upload(t, "after")()
}

func glanceStoresInSwift(t *testing.T) {
	changeCloud(t, `services: {glance: {storage: {backend: swift}}}`)
	t.Cleanup(func() { changeCloud(t, `services: {glance: null}`) })
	content := strings.Repeat(rand.Text(), 100_000)
	id := column(t, "id", "image create --file %s --disk-format raw in-swift", tempFile(t, content))
	t.Cleanup(func() { osc(t, "image delete %s", id) })
	assert.Equal(t, "swift+config://ref1/glance/"+id, sql(t, "SELECT value FROM glance.image_locations WHERE image_id = '%s'", id))

	saved := tempFile(t, "")
	osc(t, "image save --file %s %s", saved, id)
	downloaded, err := os.ReadFile(saved)
	require.NoError(t, err)
	assert.Equal(t, sha256.Sum256([]byte(content)), sha256.Sum256(downloaded))
}

func gatewayKeepsObjects(t *testing.T) {
	native := upload(t, "native")
	changeCloud(t, `services: {swift: {enabled: false}}`)
	changeCloud(t, `services: {swift: {enabled: true, backend: rgw, storage: null}}`)
	upload(t, "gateway")()
	assert.Contains(t, inCeph(t, "rados", "--pool", "c5c3.openstack.cloud.ceph.objects", "--all", "ls"), "_dir/é")
	assert.NotContains(t, inCeph(t, "ceph", "osd", "pool", "ls"), "rgw")

	changeCloud(t, `services: {swift: {enabled: false}}`)
	changeCloud(t, `services: {swift: {enabled: true, backend: null, storage: {replicas: 2}}}`)
	native()
}
