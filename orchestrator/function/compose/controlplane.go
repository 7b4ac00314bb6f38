package compose

import (
	"cmp"
	"slices"
	"strings"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
	cloudv1 "github.com/c5c3/c5c3/orchestrator/function/api/cloud/v1alpha1"
	poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"
)

// size has the replicas of the database and the broker, of the APIs, of Nova's, and of the workers; and the nodes in each pool.
type size struct{ stores, apis, novaAPIs, workers, nodes int32 }

var sizes = map[cloudv1.Size]size{
	"small":  {1, 1, 1, 1, 2},
	"medium": {3, 3, 3, 2, 10},
	"large":  {3, 3, 5, 3, 30},
	"xlarge": {5, 5, 7, 3, 100},
}

func (c *cloudComposition) size() size {
	s := sizes[c.spec.Size]
	if most := c.input.MaxReplicas; most > 0 {
		mostMembers := most - 1 + most%2 // A quorum is odd.
		s.stores, s.apis, s.novaAPIs, s.workers = min(s.stores, mostMembers), min(s.apis, most), min(s.novaAPIs, most), min(s.workers, most)
	}
	return s
}

func replicas(count int32) fields { return fields{"replicas": count} }

func (c *cloudComposition) planeSpec(hypervisors []poolsv1.Name, storage []c5c3v1.StorageCluster) fields {
	return layered(c.preset(), c.input.ControlPlane, c.choices(hypervisors, storage))
}

func (c *cloudComposition) preset() fields {
	s, had := c.size(), c.before.Infrastructure
	api, workers, three := replicas(s.apis), replicas(s.workers), replicas(min(s.stores, 3))
	infrastructure := fields{
		// Neither can shrink.
		"mariadb": replicas(max(s.stores, had.MariaDB.Replicas)), "rabbitmq": replicas(max(s.stores, had.RabbitMQ.Replicas)), "memcached": three,
	}
	if wanted := c.spec.Services; had.Valkey != nil || (s.apis > 1 && (wanted.Cinder || wanted.Manila || wanted.Designate)) {
		infrastructure["valkey"] = fields{"replicas": 3, "sentinel": fields{"enabled": true}}
	}
	preset := fields{
		"infrastructure": infrastructure,
		"compute":        fields{"maxNodesPerPool": s.nodes, "localNodes": false},
		"services": fields{
			"keystone": api, "placement": api, "glance": api, "horizon": api, "swift": api,
			"nova":    fields{"api": replicas(s.novaAPIs), "metadata": api, "scheduler": workers, "conductor": workers},
			"neutron": fields{"api": api}, "octavia": fields{"api": api}, "barbican": fields{"api": api}, "designate": fields{"api": api},
			"cinder": fields{"api": api, "scheduler": workers}, "manila": fields{"api": api, "scheduler": workers},
			"heat": fields{"api": api, "engine": workers}, "magnum": fields{"api": api, "conductor": workers},
		},
	}
	if c.spec.Services.Neutron {
		preset["ovn"] = fields{"northbound": three, "southbound": three, "northd": workers}
	}
	if c.input.Domain != "" {
		labels := slices.DeleteFunc([]string{c.name, c.claim.namespace, string(c.spec.Region), c.input.Domain}, func(label string) bool { return label == "" })
		preset["global"] = fields{"expose": fields{"domain": strings.Join(labels, ".")}}
	}
	return preset
}

// choices are the claim's. A null takes out what the layers below have for a part that is off.
func (c *cloudComposition) choices(hypervisors []poolsv1.Name, storage []c5c3v1.StorageCluster) fields {
	spec := c.spec
	tls := fields{"enabled": spec.TLS.Enabled}
	if spec.TLS.IssuerRef != "" {
		tls["issuerRef"] = c5c3v1.IssuerRef{Name: spec.TLS.IssuerRef, Kind: "ClusterIssuer"}
	}
	choices := fields{
		"deletionPolicy": cmp.Or(spec.DeletionPolicy, commonv1.DeletionPolicyRetain),
		"global":         fields{"region": spec.Region, "tls": tls},
		"services":       c.services(),
		"network":        spec.Network,
		"storage":        fields{"clusters": storage},
		"compute":        nil,
		"cortex":         nil,
	}
	if spec.Network.ExternalNetwork == "" {
		choices["network"] = fields{"mtu": spec.Network.MTU, "bridge": nil, "interface": nil, "physicalNetwork": nil}
	}
	if spec.Services.Nova {
		choices["compute"] = fields{"hypervisorClusters": append([]poolsv1.Name{}, hypervisors...)}
	}
	if spec.Services.Nova && spec.Cortex.Enabled {
		choices["cortex"] = fields{"enabled": true, "pipelines": fields{
			"nova":   fields{"enabled": slices.Contains(spec.Cortex.Pipelines, "nova")},
			"cinder": fields{"enabled": slices.Contains(spec.Cortex.Pipelines, "cinder") && spec.Services.Cinder},
		}}
	}
	return choices
}

func (c *cloudComposition) services() fields {
	services := fields{"swift": fields{"enabled": c.spec.Storage.Ceph.ObjectStore.Enabled, "backend": "rgw"}}
	for name, enabled := range layered(c.spec.Services) {
		services[name] = fields{"enabled": enabled}
	}
	return services
}
