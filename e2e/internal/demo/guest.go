package demo

import (
	"bytes"
	"context"
	"crypto/md5"
	"errors"
	"fmt"
	"os"

	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/flavors"
	"github.com/gophercloud/gophercloud/v2/openstack/image/v2/imagedata"
	"github.com/gophercloud/gophercloud/v2/openstack/image/v2/images"
)

// ensureImage returns the ID of the guest's image, and replaces one that holds another disk or half of one.
func (c *Cloud) ensureImage(ctx context.Context, diskPath string) (string, error) {
	disk, err := os.ReadFile(diskPath)
	if err != nil {
		return "", err
	}
	if id, err := c.keepImage(ctx, fmt.Sprintf("%x", md5.Sum(disk))); id != "" || err != nil {
		return id, err
	}
	image, err := images.Create(ctx, c.Image, images.CreateOpts{
		Name: GuestName, DiskFormat: "raw", ContainerFormat: "bare", Visibility: new(images.ImageVisibilityPublic),
	}).Extract()
	if err != nil {
		return "", err
	}
	return image.ID, imagedata.Upload(ctx, c.Image, image.ID, bytes.NewReader(disk)).Err
}

// keepImage deletes the guest's images until it finds one with this checksum, and returns the ID of that.
func (c *Cloud) keepImage(ctx context.Context, checksum string) (string, error) {
	existing, err := All(ctx, images.List(c.Image, images.ListOpts{Name: GuestName}), images.ExtractImages)
	if err != nil {
		return "", err
	}
	for _, image := range existing {
		if image.Status == images.ImageStatusActive && image.Checksum == checksum {
			return image.ID, nil
		}
		if err := images.Delete(ctx, c.Image, image.ID).Err; err != nil {
			return "", err
		}
	}
	return "", nil
}

func (c *Cloud) ensureFlavor(ctx context.Context) (string, error) {
	existing, err := All(ctx, flavors.ListDetail(c.Compute, nil), flavors.ExtractFlavors)
	if err != nil {
		return "", err
	}
	for _, flavor := range existing {
		if flavor.Name == GuestName {
			return flavor.ID, nil
		}
	}
	flavor, err := flavors.Create(ctx, c.Compute, flavors.CreateOpts{Name: GuestName, RAM: 256, VCPUs: 1, Disk: new(1)}).Extract()
	if err != nil {
		return "", err
	}
	return flavor.ID, nil
}

// Clear deletes the VM and the image that Boot made.
func (c *Cloud) Clear(ctx context.Context) error {
	existing, err := c.Servers(ctx, Name)
	for _, server := range existing {
		err = errors.Join(err, c.DeleteServer(ctx, server.ID))
	}
	if err != nil {
		return err
	}
	_, err = c.keepImage(ctx, "none")
	return err
}
