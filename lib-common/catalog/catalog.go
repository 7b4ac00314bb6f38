// Package catalog is the one table of facts about the services that c5c3 runs.
package catalog

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Login is the kind of Keystone credential that a service takes.
type Login string

// The kinds of login. Keystone and OVN have none.
const (
	LoginApplicationCredential Login = "applicationCredential"
	// LoginPassword is for a service that changes its scope, or whose client knows no other kind.
	LoginPassword Login = "password"
)

// Database is one of a service's databases.
type Database struct {
	// Field is the field of spec.database that names it.
	Field string
	// Name is its default name.
	Name string
}

// Service describes one service.
type Service struct {
	// Name is the key in a ControlPlane, and the name of the image.
	Name string
	// Kind and Group identify the service's resource.
	Kind, Group string
	// Default services are part of a cloud unless they are disabled.
	Default bool
	// Optional services stand beside the cloud, and never make it unready.
	Optional bool

	// Type, Port and Path make the Keystone catalog entry. Type is empty for a service without one.
	Type string
	Port int32
	Path string

	// Listeners names its further components that have a Service, and Public those of them that are for users.
	Listeners, Public []string
	// Caches is set if it keeps more than tokens in Memcached.
	Caches bool

	Databases []Database
	Messaging bool
	// Coordination is set if the service takes its locks in Valkey, where the cloud has one.
	Coordination bool
	Login        Login
	// ComputeLogin is set if the service's pods on hypervisors log in as a user of their own.
	ComputeLogin bool
	// KeepsData is set if the resource has volumes or keys of its own, and so a deletionPolicy.
	KeepsData bool

	// Requires lists the services without which this one is of no use.
	Requires []string
	// Calls lists further services that it calls, where the cloud has them.
	Calls []string
	// StartsAfter lists the required services that must serve before this one starts.
	StartsAfter []string

	// FirstMajor is the service's own major version in the oldest supported release.
	FirstMajor int
}

// The services.
var (
	Keystone = Service{
		Name: "keystone", Kind: "Keystone", Group: "keystone.openstack.c5c3.io", Default: true,
		Type: "identity", Port: 5000, Path: "/v3", Caches: true,
		Databases: []Database{{"database", "keystone"}}, KeepsData: true,
		FirstMajor: 27,
	}
	Placement = Service{
		Name: "placement", Kind: "Placement", Group: "placement.openstack.c5c3.io", Default: true,
		Type: "placement", Port: 8778,
		Databases: []Database{{"database", "placement"}}, Login: LoginApplicationCredential,
		Requires: []string{"keystone"}, StartsAfter: []string{"keystone"},
		FirstMajor: 13,
	}
	Glance = Service{
		Name: "glance", Kind: "Glance", Group: "glance.openstack.c5c3.io", Default: true,
		Type: "image", Port: 9292,
		Databases: []Database{{"database", "glance"}}, Login: LoginApplicationCredential, KeepsData: true,
		Requires: []string{"keystone"}, StartsAfter: []string{"keystone"},
		FirstMajor: 30,
	}
	OVN = Service{Name: "ovn", Kind: "OVNCluster", Group: "ovn.c5c3.io", Default: true, KeepsData: true}

	Neutron = Service{
		Name: "neutron", Kind: "Neutron", Group: "neutron.openstack.c5c3.io", Default: true,
		Type: "network", Port: 9696,
		Databases: []Database{{"database", "neutron"}}, Messaging: true, Login: LoginApplicationCredential,
		Requires: []string{"keystone", "ovn"}, StartsAfter: []string{"keystone"},
		FirstMajor: 26,
	}
	Nova = Service{
		Name: "nova", Kind: "Nova", Group: "nova.openstack.c5c3.io", Default: true,
		Type: "compute", Port: 8774, Path: "/v2.1", Caches: true,
		Listeners: []string{"metadata", "console-proxy"}, Public: []string{"console-proxy"},
		Databases: []Database{{"database", "nova"}, {"apiDatabase", "nova_api"}, {"cellDatabase", "nova_cell0"}},
		Messaging: true, Login: LoginApplicationCredential, ComputeLogin: true,
		Requires:    []string{"keystone", "placement", "glance", "neutron"},
		StartsAfter: []string{"keystone", "placement", "glance"},
		Calls:       []string{"cinder"},
		FirstMajor:  31,
	}
	Cinder = Service{
		Name: "cinder", Kind: "Cinder", Group: "cinder.openstack.c5c3.io",
		Type: "block-storage", Port: 8776, Path: "/v3",
		Databases: []Database{{"database", "cinder"}}, Messaging: true, Coordination: true, Login: LoginApplicationCredential,
		Requires: []string{"keystone"}, StartsAfter: []string{"keystone"},
		FirstMajor: 26,
	}
	Cortex = Service{
		Name: "cortex", Kind: "Cortex", Group: "cortex.c5c3.io", Optional: true, Port: 8080, Login: LoginPassword,
		Requires: []string{"keystone", "placement", "nova"}, StartsAfter: []string{"keystone", "placement", "nova"},
	}
	DataPlane = Service{
		Name: "dataplane", Kind: "OpenStackDataPlane", Group: "dataplane.openstack.c5c3.io", Optional: true,
		Requires: []string{"ovn", "neutron", "nova"},
	}
	Tempest = Service{
		Name: "tempest", Kind: "Tempest", Group: "tempest.openstack.c5c3.io", Optional: true, Login: LoginPassword,
		Requires: []string{"keystone"}, StartsAfter: []string{"keystone"},
	}
)

// MetadataPort is where Nova serves guests' metadata to Neutron's agents.
const MetadataPort = 8775

// SouthboundPort is where OVN serves hypervisors.
const SouthboundPort = 6642

// BackupApp names the image, and the pods, that back a cloud up.
const BackupApp = "backup"

// BackupTag is that image's tag.
const BackupTag = "0.18"

// All lists the services, each after those that it requires or calls.
func All() []Service {
	return []Service{Keystone, Placement, Glance, OVN, Neutron, Cinder, Nova, DataPlane, Cortex, Tempest}
}

// GroupVersionKind identifies the service's resource.
func (s Service) GroupVersionKind() schema.GroupVersionKind {
	return schema.GroupVersionKind{Group: s.Group, Version: "v1alpha1", Kind: s.Kind}
}

// KindNamed identifies the resource of a c5c3 service. A kind that is newer than this table
// is found by the naming convention, since operators are released separately.
func KindNamed(kind string) schema.GroupVersionKind {
	for _, service := range All() {
		if service.Kind == kind {
			return service.GroupVersionKind()
		}
	}
	return Service{Kind: kind, Group: strings.ToLower(kind) + ".openstack.c5c3.io"}.GroupVersionKind()
}
