//go:build e2e

package suites

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha512"
	"fmt"
	"strings"
	"testing"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/image/v2/imagedata"
	"github.com/gophercloud/gophercloud/v2/openstack/image/v2/imageimport"
	"github.com/gophercloud/gophercloud/v2/openstack/image/v2/images"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

func importReachesItsStage(t *testing.T) {
	patchCloud(t, `services: {glance: {replicas: 2}}`)
	t.Cleanup(func() { patchCloud(t, `services: {glance: {replicas: null}}`) })
	waitCloudReady(t)

	cloud, data := connect(t), bytes.Repeat([]byte(rand.Text()), 1000)
	var pods []*gophercloud.ServiceClient
	for _, slice := range get[discoveryv1.EndpointSliceList](t, fixture.Namespace, "endpointslices", "--selector=kubernetes.io/service-name=cloud-glance").Items {
		for _, endpoint := range slice.Endpoints {
			pod := *cloud.Image
			pod.ResourceBase = strings.Replace(pod.ResourceBase, "://", "://"+strings.ReplaceAll(endpoint.Addresses[0], ".", "-")+".", 1)
			pods = append(pods, &pod)
		}
	}
	require.Len(t, pods, 2)

	image, err := images.Create(t.Context(), pods[0], images.CreateOpts{Name: "staged", DiskFormat: "raw", ContainerFormat: "bare"}).Extract()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, images.Delete(context.Background(), cloud.Image, image.ID).Err) })
	require.NoError(t, imagedata.Stage(t.Context(), pods[0], image.ID, bytes.NewReader(data)).Err)
	require.NoError(t, imageimport.Create(t.Context(), pods[1], image.ID, imageimport.CreateOpts{Name: imageimport.GlanceDirectMethod}).Err)
	eventually(t, changeTimeout, func(ctx context.Context) error {
		image, err := images.Get(ctx, cloud.Image, image.ID).Extract()
		if err == nil && image.Properties["os_hash_value"] != fmt.Sprintf("%x", sha512.Sum512(data)) {
			return fmt.Errorf("the image is %s, with the hash %v", image.Status, image.Properties["os_hash_value"])
		}
		return err
	})
}
