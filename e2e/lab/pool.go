package lab

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	"github.com/c5c3/c5c3/e2e/internal/node"
	"github.com/c5c3/c5c3/images"
	"github.com/c5c3/c5c3/lib-common/catalog"
)

func (l *launch) agentImages() []images.Image {
	names := []string{"neutron", "nova-compute", "ovn"}
	for _, service := range catalog.All() {
		if len(service.Dials) > 0 && onRequest(service.Name) {
			names = append(names, service.Name)
		}
	}
	return slices.DeleteFunc(slices.Clone(l.serviceImages), func(image images.Image) bool {
		return !slices.Contains(names, filepath.Base(image.Reference.RepositoryStr()))
	})
}

// startPool runs a second cluster for a cloud that names a pool.
func (l *launch) startPool(ctx context.Context, log io.Writer) error {
	if !l.cloud.usesPools() {
		return nil
	}
	for _, member := range l.pool {
		if err := l.bootNode(ctx, log, member); err != nil {
			return err
		}
		if err := loadInto(ctx, log, member, l.agentImages()...); err != nil {
			return err
		}
	}
	access, err := os.ReadFile(filepath.Join(l.workspace, "docs", "examples", "pool-access.yaml"))
	if err != nil {
		return err
	}
	if err := (kubectl.Client{Runner: l.pool[0]}).Apply(ctx, access); err != nil {
		return err
	}
	return node.CopyKubeconfig(l.pool[0], l.node, fixture.PoolKubeconfig)
}

func (l *launch) offerPool(ctx context.Context, _ io.Writer) error {
	if !l.cloud.usesPools() {
		return nil
	}
	return fixture.OfferPool(ctx, l.kubectl)
}

// preparePools gives the suite the labels injector, and the guest for a cloud of its own.
func (l *launch) preparePools(ctx context.Context, log io.Writer) error {
	builder, err := l.imageBuilder(log)
	if err != nil {
		return err
	}
	injector, err := builder.Build(ctx, injectorImage)
	if err != nil {
		return err
	}
	for _, member := range l.pool {
		if err := loadInto(ctx, log, member, injector...); err != nil {
			return err
		}
	}
	return l.offerGuest()
}

func (l *launch) offerGuest() error {
	disk, err := os.ReadFile(l.guestDisk)
	if err != nil {
		return err
	}
	path, err := l.node.HostPath(fixture.GuestDisk)
	if err != nil {
		return err
	}
	return os.WriteFile(path, disk, 0o600)
}
