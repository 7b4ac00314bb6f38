package admin

import (
	"context"
	"fmt"
	"net/netip"
	"slices"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/extensions/external"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/networks"
	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/subnets"
)

// ExternalNetwork is a flat provider network for routers and floating IPs.
type ExternalNetwork struct {
	// Neutron is the API's address. An existing Keystone's catalog may lead to another.
	Neutron               string
	Name, PhysicalNetwork string
	MTU                   int32
	// CIDR is empty for a network without a subnet.
	CIDR, Gateway string
	Pools         []subnets.AllocationPool
}

// attributes is a network's body, since gophercloud spreads these fields over three extensions.
type attributes map[string]any

func (a attributes) ToNetworkCreateMap() (map[string]any, error) {
	return map[string]any{"network": map[string]any(a)}, nil
}

func (a attributes) ToNetworkUpdateMap() (map[string]any, error) { return a.ToNetworkCreateMap() }

func (c cloud) EnsureNetwork(ctx context.Context, want ExternalNetwork) error {
	api := &gophercloud.ServiceClient{ProviderClient: c.identity.ProviderClient, Endpoint: want.Neutron + "/v2.0/"}
	id, err := ensureNetwork(ctx, api, want)
	if err == nil && want.CIDR != "" {
		err = ensureSubnet(ctx, api, id, want)
	}
	return explain(err)
}

func ensureNetwork(ctx context.Context, api *gophercloud.ServiceClient, want ExternalNetwork) (id string, err error) {
	pages, err := networks.List(api, external.ListOptsExt{ListOptsBuilder: networks.ListOpts{Name: want.Name}, External: new(true)}).AllPages(ctx)
	if err != nil {
		return "", err
	}
	var found []struct {
		ID              string `json:"id"`
		MTU             int32  `json:"mtu"`
		PhysicalNetwork string `json:"provider:physical_network"`
	}
	if err := networks.ExtractNetworksInto(pages, &found); err != nil {
		return "", err
	}

	switch {
	case len(found) == 0:
		created, err := networks.Create(ctx, api, attributes{
			"name": want.Name, "router:external": true, "provider:network_type": "flat", "provider:physical_network": want.PhysicalNetwork,
		}).Extract()
		if err != nil {
			return "", err
		}
		return created.ID, nil
	case len(found) > 1:
		return "", &Refusal{fmt.Sprintf("%d external networks have this name", len(found))}
	case found[0].PhysicalNetwork != want.PhysicalNetwork:
		return "", &Refusal{fmt.Sprintf("it exists on the physical network %q, and cannot move to %q", found[0].PhysicalNetwork, want.PhysicalNetwork)}
	case want.MTU != 0 && found[0].MTU != want.MTU:
		err = networks.Update(ctx, api, found[0].ID, attributes{"mtu": want.MTU}).Err
	}
	return found[0].ID, err
}

func ensureSubnet(ctx context.Context, api *gophercloud.ServiceClient, networkID string, want ExternalNetwork) error {
	prefix, err := netip.ParsePrefix(want.CIDR)
	if err != nil {
		return &Refusal{err.Error()}
	}
	pages, err := subnets.List(api, subnets.ListOpts{NetworkID: networkID, CIDR: prefix.String()}).AllPages(ctx)
	if err != nil {
		return err
	}
	found, err := subnets.ExtractSubnets(pages)
	if err != nil {
		return err
	}

	var gateway *string
	if want.Gateway != "" && (len(found) == 0 || found[0].GatewayIP != want.Gateway) {
		gateway = &want.Gateway
	}
	if len(found) == 0 {
		version := gophercloud.IPv4
		if prefix.Addr().Is6() {
			version = gophercloud.IPv6
		}
		return subnets.Create(ctx, api, subnets.CreateOpts{
			NetworkID: networkID, Name: want.Name, CIDR: prefix.String(), IPVersion: version,
			GatewayIP: gateway, AllocationPools: want.Pools, EnableDHCP: new(false),
		}).Err
	}
	if gateway == nil && (want.Pools == nil || slices.Equal(want.Pools, found[0].AllocationPools)) {
		return nil
	}
	return subnets.Update(ctx, api, found[0].ID, subnets.UpdateOpts{GatewayIP: gateway, AllocationPools: want.Pools}).Err
}
