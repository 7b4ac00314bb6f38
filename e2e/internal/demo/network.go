package demo

import (
	"context"
	"fmt"
	"net/http"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/extensions/external"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/extensions/layer3/routers"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/extensions/security/groups"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/extensions/security/rules"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/networks"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/ports"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/subnets"
)

const subnetCIDR = "192.168.100.0/24"

// ensureNetwork returns the ID of the guests' network.
func (c *Cloud) ensureNetwork(ctx context.Context) (string, error) {
	network, err := findOrCreate(ctx, networks.List(c.Network, networks.ListOpts{Name: Name, ProjectID: c.ProjectID}), networks.ExtractNetworks,
		func() (*networks.Network, error) {
			return networks.Create(ctx, c.Network, networks.CreateOpts{Name: Name}).Extract()
		})
	if err != nil {
		return "", fmt.Errorf("network %s: %w", Name, err)
	}
	subnet, err := findOrCreate(ctx, subnets.List(c.Network, subnets.ListOpts{NetworkID: network.ID}), subnets.ExtractSubnets,
		func() (*subnets.Subnet, error) {
			opts := subnets.CreateOpts{Name: Name, NetworkID: network.ID, CIDR: subnetCIDR, IPVersion: gophercloud.IPv4}
			return subnets.Create(ctx, c.Network, opts).Extract()
		})
	if err != nil {
		return "", fmt.Errorf("subnet %s: %w", Name, err)
	}
	if err := c.ensureRouter(ctx, subnet); err != nil {
		return "", fmt.Errorf("router %s: %w", Name, err)
	}
	if err := c.allowPingAndHTTP(ctx); err != nil {
		return "", fmt.Errorf("the default security group: %w", err)
	}
	return network.ID, nil
}

// ExternalNetworks lists the networks that floating IPs can come from.
func (c *Cloud) ExternalNetworks(ctx context.Context) ([]networks.Network, error) {
	opts := external.ListOptsExt{ListOptsBuilder: networks.ListOpts{}, External: new(true)}
	return All(ctx, networks.List(c.Network, opts), networks.ExtractNetworks)
}

func (c *Cloud) ensureRouter(ctx context.Context, subnet *subnets.Subnet) error {
	outside, err := c.ExternalNetworks(ctx)
	if err != nil || len(outside) == 0 {
		return err
	}
	router, err := findOrCreate(ctx, routers.List(c.Network, routers.ListOpts{Name: Name, ProjectID: c.ProjectID}), routers.ExtractRouters,
		func() (*routers.Router, error) {
			opts := routers.CreateOpts{Name: Name, GatewayInfo: &routers.GatewayInfo{NetworkID: outside[0].ID}}
			return routers.Create(ctx, c.Network, opts).Extract()
		})
	if err != nil {
		return err
	}
	attached, err := All(ctx, ports.List(c.Network, ports.ListOpts{DeviceID: router.ID, NetworkID: subnet.NetworkID}), ports.ExtractPorts)
	if err != nil || len(attached) > 0 {
		return err
	}
	return routers.AddInterface(ctx, c.Network, router.ID, routers.AddInterfaceOpts{SubnetID: subnet.ID}).Err
}

// allowPingAndHTTP opens the project's default group, so that the rules hold for a user's own VMs too.
func (c *Cloud) allowPingAndHTTP(ctx context.Context) error {
	defaults, err := All(ctx, groups.List(c.Network, groups.ListOpts{Name: "default", ProjectID: c.ProjectID}), groups.ExtractGroups)
	if err != nil {
		return err
	}
	if len(defaults) == 0 {
		return fmt.Errorf("project %s has none", c.ProjectID)
	}
	for _, rule := range []rules.CreateOpts{
		{Protocol: rules.ProtocolICMP},
		{Protocol: rules.ProtocolTCP, PortRangeMin: 80, PortRangeMax: 80},
	} {
		rule.SecGroupID, rule.Direction, rule.EtherType = defaults[0].ID, rules.DirIngress, rules.EtherType4
		if err := rules.Create(ctx, c.Network, rule).Err; err != nil && !gophercloud.ResponseCodeIs(err, http.StatusConflict) {
			return err
		}
	}
	return nil
}
