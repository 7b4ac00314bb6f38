package controller

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/flavors"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/tokens"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/openstack"
)

const (
	networkName, flavorID    = "lb-mgmt-net", "c5c3-amphora"
	portOwner                = "Octavia:health-mgr"
	agentPort, heartbeatPort = 9443, 5555
)

type fields = map[string]any

// object is one of Neutron's.
type object struct {
	ID       string
	MTU      int
	MAC      string `json:"mac_address"`
	FixedIPs []struct {
		Address string `json:"ip_address"`
	} `json:"fixed_ips"`
}

func (o object) address() string { return o.FixedIPs[0].Address }

// management is what the amphorae and their controllers have in Octavia's own project.
type management struct {
	project, amphoraGroup string
	network               object
	ports                 map[commonv1.NodeName]object
}

// project finds and creates Neutron's objects of one project. After an error it does nothing.
type project struct {
	api *gophercloud.ServiceClient
	id  string
	err error
}

func (n *project) list(ctx context.Context, kind string, filter fields) []object {
	query := url.Values{"project_id": {n.id}}
	for name, value := range filter {
		query.Set(name, fmt.Sprint(value))
	}
	var answer map[string][]object
	if n.err == nil {
		_, n.err = n.api.Get(ctx, n.url(kind)+"?"+query.Encode(), &answer, nil) //nolint:bodyclose // Get closes what it decodes.
	}
	return answer[kind+"s"]
}

func (n *project) url(kind string, id ...string) string {
	return n.api.ServiceURL(append([]string{strings.ReplaceAll(kind, "_", "-") + "s"}, id...)...)
}

// ensure finds an object by some of its fields, or creates it with those and more.
func (n *project) ensure(ctx context.Context, kind string, identity, more fields) object {
	if found := n.list(ctx, kind, identity); len(found) > 0 {
		return found[0]
	}
	var answer map[string]object
	maps.Copy(identity, more)
	if n.err == nil {
		_, n.err = n.api.Post(ctx, n.url(kind), fields{kind: identity}, &answer, nil) //nolint:bodyclose // Post closes what it decodes.
	}
	return answer[kind]
}

// group admits only one port, so that an amphora reaches nothing else of a node.
func (n *project) group(ctx context.Context, name, protocol string, port int) string {
	id := n.ensure(ctx, "security_group", fields{"name": name}, nil).ID
	n.ensure(ctx, "security_group_rule", fields{"security_group_id": id, "direction": "ingress", "protocol": protocol, "port_range_min": port, "port_range_max": port}, nil)
	return id
}

func put(ctx context.Context, api *gophercloud.ServiceClient, address string, body fields) error {
	_, err := api.Put(ctx, address, body, new(any), &gophercloud.RequestOpts{OkCodes: []int{http.StatusOK}}) //nolint:bodyclose // Put closes what it decodes.
	return err
}

func (b *balancers) ensureManagement(ctx context.Context, p *engine.Pass) error {
	if p.Rehearsing() {
		return engine.Unknown("NotRehearsed", "the rest depends on Neutron's IDs for the network %s", networkName)
	}
	err := openstack.CallOther(ctx, p, b.Plan, catalog.Neutron.Type, "v2.0/", "setting up the network "+networkName, func(api *gophercloud.ServiceClient) error {
		own, err := api.GetAuthResult().(tokens.CreateResult).ExtractProject()
		if err != nil {
			return err
		}
		return b.ensureNetwork(ctx, &project{api: api, id: own.ID})
	})
	if err != nil {
		return err
	}
	return openstack.CallOther(ctx, p, b.Plan, catalog.Nova.Type, "", "creating the flavor "+flavorID, func(api *gophercloud.ServiceClient) error {
		if err := flavors.Get(ctx, api, flavorID).Err; !gophercloud.ResponseCodeIs(err, http.StatusNotFound) {
			return err
		}
		// Every project's load balancers count against this one's quota.
		unlimited := fields{"quota_set": fields{"instances": -1, "cores": -1, "ram": -1, "server_groups": -1}}
		if err := put(ctx, api, api.ServiceURL("os-quota-sets", b.management.project), unlimited); err != nil {
			return err
		}
		return flavors.Create(ctx, api, flavors.CreateOpts{ID: flavorID, Name: flavorID, VCPUs: 1, RAM: 1024, Disk: new(5), IsPublic: new(false)}).Err
	})
}

func (b *balancers) ensureNetwork(ctx context.Context, n *project) error {
	if len(n.list(ctx, "network", fields{"name": networkName})) == 0 && n.err == nil {
		unlimited := fields{"quota": fields{"port": -1, "security_group": -1, "security_group_rule": -1}}
		n.err = put(ctx, n.api, n.url("quota", n.id), unlimited)
	}
	m := management{project: n.id, network: n.ensure(ctx, "network", fields{"name": networkName}, nil), ports: map[commonv1.NodeName]object{}}
	subnet := n.ensure(ctx, "subnet", fields{"network_id": m.network.ID, "cidr": b.spec.Amphora.CIDR}, fields{"name": networkName, "ip_version": 4, "gateway_ip": nil})
	m.amphoraGroup = n.group(ctx, "lb-mgmt-sec-grp", "tcp", agentPort)
	managers := n.group(ctx, "lb-health-mgr-sec-grp", "udp", heartbeatPort)

	for _, node := range b.spec.Amphora.Nodes {
		port := n.ensure(ctx, "port", fields{"network_id": m.network.ID, "device_owner": portOwner, "binding:host_id": node},
			fields{"name": "octavia-" + node, "security_groups": []string{managers}, "fixed_ips": []fields{{"subnet_id": subnet.ID}}})
		m.ports[node] = port
		if n.err == nil && len(port.FixedIPs) == 0 {
			return engine.Blocked("PortInvalid", "Neutron's port %s, of the node %s, has no address: delete it", port.ID, node)
		}
	}
	b.management = m
	return n.err
}
