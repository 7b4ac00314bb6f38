//go:build e2e

package suites

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha512"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack"
	"github.com/gophercloud/gophercloud/v2/openstack/blockstorage/v3/backups"
	"github.com/gophercloud/gophercloud/v2/openstack/blockstorage/v3/volumes"
	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/servers"
	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/volumeattach"
	"github.com/gophercloud/gophercloud/v2/openstack/image/v2/imagedata"
	"github.com/gophercloud/gophercloud/v2/openstack/image/v2/images"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/poll"
)

// poolPrefix starts the names of what the cloud provisions on its first cluster.
const poolPrefix = "c5c3." + fixture.Namespace + "." + fixture.Cloud + ".ceph."

// tenant uses the cloud for one test, and deletes what it has made afterwards.
type tenant struct {
	*demo.Cloud
	t      *testing.T
	cinder *gophercloud.ServiceClient
}

func newTenant(t *testing.T) tenant {
	cloud := connect(t)
	cinder, err := openstack.NewBlockStorageV3(cloud.Compute.ProviderClient, gophercloud.EndpointOpts{Region: cloud.Region, Availability: gophercloud.AvailabilityInternal})
	require.NoError(t, err)
	return tenant{cloud, t, cinder}
}

// await waits for the resource at a path of Cinder's API to have a status, or with "gone" to be deleted.
func (u tenant) await(kind, id, want string) {
	u.t.Helper()
	eventually(u.t, changeTimeout, func(ctx context.Context) error {
		var body map[string]struct{ Status string }
		_, err := u.cinder.Get(ctx, u.cinder.ServiceURL(kind+"s", id), &body, nil) //nolint:bodyclose // Get closes a body that it decodes.
		have := body[kind].Status
		if gophercloud.ResponseCodeIs(err, http.StatusNotFound) {
			have = "gone"
		} else if err != nil {
			return err
		}
		if err = fmt.Errorf("%s %s is %s, want %s", kind, id, have, want); strings.HasPrefix(have, "error") {
			return poll.Final(err)
		} else if have != want {
			return err
		}
		return nil
	})
}

func (u tenant) volume(opts volumes.CreateOpts) string {
	u.t.Helper()
	opts.Size = 1
	volume, err := volumes.Create(u.t.Context(), u.cinder, opts, nil).Extract()
	require.NoError(u.t, err)
	u.t.Cleanup(func() {
		u.await("volume", volume.ID, "available")
		require.NoError(u.t, volumes.Delete(context.Background(), u.cinder, volume.ID, nil).Err)
		u.await("volume", volume.ID, "gone")
	})
	u.await("volume", volume.ID, "available")
	return volume.ID
}

func (u tenant) backUp(volumeID string) string {
	u.t.Helper()
	backup, err := backups.Create(u.t.Context(), u.cinder, backups.CreateOpts{VolumeID: volumeID}).Extract()
	require.NoError(u.t, err)
	u.t.Cleanup(func() {
		require.NoError(u.t, backups.Delete(context.Background(), u.cinder, backup.ID).Err)
		u.await("backup", backup.ID, "gone")
	})
	u.await("backup", backup.ID, "available")
	return backup.ID
}

// boot starts another VM like demo, from its image or from a volume.
func (u tenant) boot(volumeID string) string {
	u.t.Helper()
	model := demoServer(u.t, u.Cloud)
	opts := servers.CreateOpts{
		Name: "other", FlavorRef: model.Flavor["id"].(string), ImageRef: model.Image["id"].(string), ConfigDrive: new(true),
		Networks: []servers.Network{{UUID: serverPort(u.t, u.Cloud, model.ID).NetworkID}},
	}
	if volumeID != "" {
		opts.ImageRef = ""
		opts.BlockDevice = []servers.BlockDevice{{SourceType: servers.SourceVolume, DestinationType: servers.DestinationVolume, UUID: volumeID}}
	}
	server, err := servers.Create(u.t.Context(), u.Compute, opts, nil).Extract()
	require.NoError(u.t, err)
	u.t.Cleanup(func() { assert.NoError(u.t, u.DeleteServer(context.Background(), server.ID)) })
	require.NoError(u.t, u.WaitActive(u.t.Context(), server.ID))
	_, err = u.WaitForDHCP(u.t.Context(), u.t.Output(), server.ID)
	require.NoError(u.t, err)
	return server.ID
}

// exchange attaches a volume, has the guest write a text at its start unless that is empty, and detaches it.
// It returns what the guest has read there.
func (u tenant) exchange(serverID, volumeID, text string) (read string) {
	u.t.Helper()
	const serialLength = 20 // virtio cuts a volume's ID short.
	url := "http://" + floatingIP(u.t, u.Cloud, serverID) + "/cgi-bin/disk?" + volumeID[:serialLength]
	require.NoError(u.t, volumeattach.Create(u.t.Context(), u.Compute, serverID, volumeattach.CreateOpts{VolumeID: volumeID}).Err)
	u.await("volume", volumeID, "in-use")

	method := http.MethodPost
	if text == "" {
		method = http.MethodGet
	}
	eventually(u.t, time.Minute, func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(text))
		require.NoError(u.t, err)
		response, err := (&http.Client{Timeout: 10 * time.Second}).Do(request)
		if err != nil {
			return err
		}
		defer func() { _ = response.Body.Close() }()
		sector, err := io.ReadAll(response.Body)
		if read = strings.TrimRight(string(sector), "\x00"); err == nil && len(sector) != 512 {
			err = fmt.Errorf("the guest answered %s with %d bytes", response.Status, len(sector))
		}
		return err
	})

	require.NoError(u.t, volumeattach.Delete(u.t.Context(), u.Compute, serverID, volumeID).Err)
	u.await("volume", volumeID, "available")
	return read
}

func volumeKeepsItsBytes(t *testing.T) {
	u := newTenant(t)
	first, volume, text := demoServer(t, u.Cloud).ID, u.volume(volumes.CreateOpts{}), rand.Text()
	require.Equal(t, text, u.exchange(first, volume, text))
	second := u.boot("")
	assert.Equal(t, text, u.exchange(second, volume, ""), "in another VM")

	backup := u.backUp(volume)
	assert.Contains(t, inCeph(t, "rbd", "ls", poolPrefix+"backups"), volume)

	later := strings.ToLower(text)
	require.Equal(t, later, u.exchange(first, volume, later))
	require.NoError(t, backups.RestoreFromBackup(t.Context(), u.cinder, backup, backups.RestoreOpts{VolumeID: volume}).Err)
	u.await("backup", backup, "available")
	u.await("volume", volume, "available")
	assert.Equal(t, text, u.exchange(second, volume, ""), "after the restore")
}

func backupsOutwaitASlowCeph(t *testing.T) {
	const namespace = "--namespace=" + fixture.Namespace
	u, pod := newTenant(t), component("cinder", "backup")
	volume := u.volume(volumes.CreateOpts{})
	func() {
		inCeph(t, "pkill", "-STOP", "--exact", "ceph-mon")
		defer inCeph(t, "pkill", "-CONT", "--exact", "ceph-mon")
		run(t, "kubectl", "delete", "pod", namespace, pod)
		eventuallyOutput(t, command.New("kubectl", "logs", namespace, pod, "--tail=-1"), "Starting cinder-backup node")
		time.Sleep(3 * time.Second) // Long enough for a first report, if the service did not wait for Ceph.
	}()
	run(t, "kubectl", "wait", "pod", namespace, pod, "--for=condition=Ready", "--timeout=2m")
	u.backUp(volume)
}

func inCeph(t *testing.T, args ...string) string {
	t.Helper()
	return run(t, append([]string{"kubectl"}, fixture.InCeph(args...)...)...)
}

func disksAreClones(t *testing.T) {
	u := newTenant(t)
	server := demoServer(t, u.Cloud)
	image := server.Image["id"].(string)
	parent := "parent: " + poolPrefix + "images/" + image + "@snap"
	assert.Contains(t, inCeph(t, "rbd", "info", poolPrefix+"ephemeral/"+server.ID+"_disk"), parent)

	volume := u.volume(volumes.CreateOpts{ImageID: image})
	assert.Contains(t, inCeph(t, "rbd", "info", poolPrefix+"volumes/volume-"+volume), parent)
	u.boot(volume)

	id, err := servers.CreateImage(t.Context(), u.Compute, server.ID, servers.CreateImageOpts{Name: "snapshot"}).ExtractImageID()
	require.NoError(t, err)
	eventually(t, changeTimeout, func(ctx context.Context) error {
		snapshot, err := images.Get(ctx, u.Image, id).Extract()
		if err == nil && snapshot.Status != images.ImageStatusActive {
			return fmt.Errorf("the snapshot is %s", snapshot.Status)
		} else if err == nil {
			assert.Empty(t, snapshot.Checksum, "its data went through Glance")
		}
		return err
	})

	trash := func() string { return inCeph(t, "rbd", "trash", "list", "--all", poolPrefix+"images") }
	t.Run("an image is deleted before its clone", func(t *testing.T) {
		tenant{u.Cloud, t, u.cinder}.volume(volumes.CreateOpts{ImageID: id})
		require.NoError(t, images.Delete(t.Context(), u.Image, id).Err)
		assert.Contains(t, trash(), id)
	})
	assert.NotContains(t, trash(), id, "after its last clone")
}

func onlyServicesSetLocations(t *testing.T) {
	const user, password = "a-member", "a-members-password"
	run(t, "openstack", "user", "create", "--or-show", "--password", password, user)
	t.Cleanup(func() { run(t, "openstack", "user", "delete", user) })
	run(t, "openstack", "role", "add", "--project", "admin", "--user", user, "member")

	admin := connect(t)
	login, err := demo.LogIn(t.Context(), admin.Identity.HTTPClient, gophercloud.AuthOptions{
		IdentityEndpoint: admin.Identity.Endpoint, Username: user, Password: password, DomainID: "default", TenantID: admin.ProjectID,
	}, gophercloud.EndpointOpts{Availability: gophercloud.AvailabilityInternal})
	require.NoError(t, err)
	member := login.Image

	model, err := images.Get(t.Context(), admin.Image, demoServer(t, admin).Image["id"].(string)).Extract()
	require.NoError(t, err)
	image, err := images.Create(t.Context(), member, images.CreateOpts{Name: "empty", DiskFormat: "raw", ContainerFormat: "bare"}).Extract()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, images.Delete(context.Background(), admin.Image, image.ID).Err) })

	location := map[string]any{"url": model.Properties["direct_url"], "metadata": map[string]any{}}
	_, err = member.Patch(t.Context(), member.ServiceURL("images", image.ID), //nolint:bodyclose // A refusal's body is closed.
		[]any{map[string]any{"op": "add", "path": "/locations/-", "value": location}}, nil,
		&gophercloud.RequestOpts{MoreHeaders: map[string]string{"Content-Type": "application/openstack-images-v2.1-json-patch"}})
	assert.True(t, gophercloud.ResponseCodeIs(err, http.StatusForbidden), "a member's attempt gave: %v", err)
}

// unsized hides a reader's length, so that net/http sends it as one chunk.
type unsized struct{ *bytes.Reader }

func largeChunksAreUploaded(t *testing.T) {
	cloud, data := connect(t), bytes.Repeat([]byte("c5c3"), 1<<20)
	image, err := images.Create(t.Context(), cloud.Image, images.CreateOpts{Name: "chunked", DiskFormat: "raw", ContainerFormat: "bare"}).Extract()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, images.Delete(context.Background(), cloud.Image, image.ID).Err) })
	require.NoError(t, imagedata.Upload(t.Context(), cloud.Image, image.ID, unsized{bytes.NewReader(data)}).Err)

	image, err = images.Get(t.Context(), cloud.Image, image.ID).Extract()
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprintf("%x", sha512.Sum512(data)), image.Properties["os_hash_value"])
}
