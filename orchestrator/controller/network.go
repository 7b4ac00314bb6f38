package controller

import (
	"cmp"
	"context"

	"github.com/gophercloud/gophercloud/v2/openstack/networking/v2/subnets"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/orchestrator/admin"
)

func (c *cloud) physicalNetwork() string { return cmp.Or(c.Spec.Network.PhysicalNetwork, "physnet1") }

func (c *cloud) networkSteps() []engine.Step {
	spec := c.Spec.Network
	if spec.ExternalNetwork == "" {
		return nil
	}
	network := admin.ExternalNetwork{Neutron: c.endpoint(c.service(catalog.Neutron.Name)), Name: spec.ExternalNetwork, PhysicalNetwork: c.physicalNetwork(), MTU: spec.MTU}
	if subnet := spec.Subnet; subnet != nil {
		network.CIDR, network.Gateway = subnet.CIDR, string(subnet.Gateway)
		for _, pool := range subnet.AllocationPools {
			network.Pools = append(network.Pools, subnets.AllocationPool{Start: string(pool.Start), End: string(pool.End)})
		}
	}

	const name = "external-network"
	return []engine.Step{{Name: name, Condition: "NetworkReady", After: []string{catalog.Neutron.Name}, Run: func(ctx context.Context, p *engine.Pass) error {
		neutron, err := c.observe(ctx, p, c.service(catalog.Neutron.Name))
		if err != nil {
			return err
		}
		// A new database lacks the network.
		return c.once(name, []any{network, neutron.database()}, func() error {
			return c.asAdmin(ctx, p, "spec.network: the external network "+network.Name, func(openstack admin.Cloud) error {
				return openstack.EnsureNetwork(ctx, network)
			})
		})
	}}}
}
