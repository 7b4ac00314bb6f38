package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/instanceactions"
	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/servers"
	"golang.org/x/sync/errgroup"

	"github.com/c5c3/c5c3/e2e/internal/poll"
)

const (
	// Name is the name of the VM, its network, subnet and router.
	Name = "demo"
	// GuestName is the name of the image and the flavor.
	GuestName = "tiny"

	bootTimeout = 5 * time.Minute
)

var dhcpLine = regexp.MustCompile(`c5c3-guest: address (\S+) from DHCP`)

// Boot makes sure that the VM runs, with all that it needs, and returns the address that it got from DHCP.
func (c *Cloud) Boot(ctx context.Context, log io.Writer, diskPath string) (string, error) {
	_, _ = fmt.Fprintln(log, "creating the image, the flavor and the network")
	opts := servers.CreateOpts{Name: Name, ConfigDrive: new(true)}
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		if opts.ImageRef, err = c.ensureImage(groupCtx, diskPath); err != nil {
			return fmt.Errorf("image %s: %w", GuestName, err)
		}
		return nil
	})
	group.Go(func() (err error) {
		if opts.FlavorRef, err = c.ensureFlavor(groupCtx); err != nil {
			return fmt.Errorf("flavor %s: %w", GuestName, err)
		}
		return nil
	})
	group.Go(func() error {
		id, err := c.ensureNetwork(groupCtx)
		opts.Networks = []servers.Network{{UUID: id}}
		return err
	})
	if err := group.Wait(); err != nil {
		return "", err
	}

	_, _ = fmt.Fprintln(log, "waiting for the VM to be ACTIVE")
	server, err := c.ensureServer(ctx, opts)
	if err == nil {
		err = c.WaitActive(ctx, server.ID)
	}
	if err != nil {
		return "", fmt.Errorf("VM %s: %w", Name, err)
	}
	_, _ = fmt.Fprintln(log, "waiting for the guest to get an address from DHCP")
	return c.WaitForDHCP(ctx, log, server.ID)
}

// Servers lists the VMs with exactly this name.
func (c *Cloud) Servers(ctx context.Context, name string) ([]servers.Server, error) {
	return All(ctx, servers.List(c.Compute, servers.ListOpts{Name: "^" + regexp.QuoteMeta(name) + "$"}), servers.ExtractServers)
}

// ensureServer replaces a VM that failed, was stopped or has left its console's log on another host, which waiting would not cure.
func (c *Cloud) ensureServer(ctx context.Context, opts servers.CreateOpts) (*servers.Server, error) {
	existing, err := c.Servers(ctx, opts.Name)
	if err != nil {
		return nil, err
	}
	for _, server := range existing {
		actions, err := All(ctx, instanceactions.List(c.Compute, server.ID, nil), instanceactions.ExtractInstanceActions)
		if err != nil {
			return nil, err
		}
		moved := slices.ContainsFunc(actions, func(action instanceactions.InstanceAction) bool { return action.Action == "live-migration" })
		if server.Status != "ERROR" && server.Status != "SHUTOFF" && !moved {
			return &server, nil
		}
		if err := c.DeleteServer(ctx, server.ID); err != nil {
			return nil, err
		}
	}
	return servers.Create(ctx, c.Compute, opts, nil).Extract()
}

// DeleteServer deletes a VM and waits until it is gone.
func (c *Cloud) DeleteServer(ctx context.Context, id string) error {
	if err := servers.Delete(ctx, c.Compute, id).Err; err != nil {
		return err
	}
	return poll.Until(ctx, time.Second, bootTimeout, func(ctx context.Context) error {
		err := servers.Get(ctx, c.Compute, id).Err
		if gophercloud.ResponseCodeIs(err, http.StatusNotFound) {
			return nil
		}
		return errors.Join(fmt.Errorf("the deleted VM %s is still there", id), err)
	})
}

// WaitActive waits for a VM to be ACTIVE, and reports Nova's fault if it fails.
func (c *Cloud) WaitActive(ctx context.Context, id string) error {
	return poll.Until(ctx, time.Second, bootTimeout, func(ctx context.Context) error {
		server, err := servers.Get(ctx, c.Compute, id).Extract()
		switch {
		case err != nil:
			return err
		case server.Status == "ACTIVE":
			return nil
		case server.Status == "ERROR":
			return poll.Final(fmt.Errorf("it is in ERROR: %s\n%s", server.Fault.Message, server.Fault.Details))
		}
		return fmt.Errorf("it is in %s (%s)", server.Status, server.TaskState)
	})
}

// Console returns a VM's console log.
func (c *Cloud) Console(ctx context.Context, id string) (string, error) {
	return servers.ShowConsoleOutput(ctx, c.Compute, id, servers.ShowConsoleOutputOpts{}).Extract()
}

// WaitForDHCP returns the address that the guest reports on its console. If it reports none, the console goes to log.
func (c *Cloud) WaitForDHCP(ctx context.Context, log io.Writer, id string) (string, error) {
	var console, address string
	err := poll.Until(ctx, time.Second, bootTimeout, func(ctx context.Context) error {
		latest, err := c.Console(ctx, id)
		if err != nil {
			return err
		}
		console = latest
		match := dhcpLine.FindStringSubmatch(console)
		if match == nil {
			return errors.New("the guest's console shows no address from DHCP")
		}
		address = match[1]
		return nil
	})
	if err != nil {
		_, _ = fmt.Fprintln(log, console)
	}
	return address, err
}
