//go:build e2e

package suites

import (
	"context"
	"crypto/md5"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/projects"
	"github.com/gophercloud/gophercloud/v2/openstack/image/v2/imagedata"
	"github.com/gophercloud/gophercloud/v2/openstack/image/v2/images"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/networks"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

func cloudOutlivesItsControlPlane(t *testing.T) {
	// Nothing would create this project again, unlike those that the operators make.
	marker, err := projects.Create(t.Context(), connect(t).Identity, projects.CreateOpts{Name: "kept-" + rand.Text()}).Extract()
	require.NoError(t, err)
	before := inventory(t, connect(t))
	require.Contains(t, before, "project "+marker.ID)

	t.Run("while it is deleted", func(t *testing.T) {
		ca := bundle(t)
		t.Cleanup(func() { applyCloud(t) })
		run(t, "kubectl", "delete", fixture.ControlPlanes, fixture.Cloud, "--namespace", fixture.Namespace, "--timeout="+changeTimeout.String())
		require.Empty(t, run(t, "kubectl", "get", keystones, "--namespace", fixture.Namespace, "--output=name"))

		t.Run("a lone Keystone", func(t *testing.T) { loneKeystone(t, ca) })
	})

	cloud := connect(t)
	assert.Equal(t, before, inventory(t, cloud))
	assert.NoError(t, projects.Delete(t.Context(), cloud.Identity, marker.ID).Err)
	catalogIsComplete(t)
	cellsAreMappedOnce(t) // The migration has now run twice.
}

func applyCloud(t *testing.T) {
	t.Helper()
	manifest, err := os.ReadFile(fixture.CloudManifest)
	require.NoError(t, err)
	require.NoError(t, cluster.Apply(context.Background(), manifest))
	waitCloudReady(t)
	require.NoError(t, fixture.AddGateway(context.Background(), cluster, t.Output()))
}

// inventory describes the cloud's projects, networks, images with their data, and its VM, by kind and ID.
func inventory(t *testing.T, cloud *demo.Cloud) map[string]string {
	t.Helper()
	ctx := t.Context()
	found := map[string]string{"server " + demoServer(t, cloud).ID: demo.Name}

	allProjects, err := demo.All(ctx, projects.List(cloud.Identity, nil), projects.ExtractProjects)
	require.NoError(t, err)
	for _, project := range allProjects {
		found["project "+project.ID] = project.Name
	}

	allNetworks, err := demo.All(ctx, networks.List(cloud.Network, nil), networks.ExtractNetworks)
	require.NoError(t, err)
	require.NotEmpty(t, allNetworks)
	for _, network := range allNetworks {
		found["network "+network.ID] = fmt.Sprint(network.Name, network.Subnets)
	}

	allImages, err := demo.All(ctx, images.List(cloud.Image, images.ListOpts{Status: images.ImageStatusActive}), images.ExtractImages)
	require.NoError(t, err)
	require.NotEmpty(t, allImages)
	for _, image := range allImages {
		data, err := imagedata.Download(ctx, cloud.Image, image.ID).Extract()
		require.NoError(t, err)
		hash := md5.New()
		_, err = io.Copy(hash, data)
		require.NoError(t, err)
		require.NoError(t, data.Close())
		assert.Equal(t, image.Checksum, fmt.Sprintf("%x", hash.Sum(nil)), "the data of image %s", image.Name)
		found["image "+image.ID] = image.Name + " " + image.Checksum
	}
	return found
}
