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

// Entry is an entry in Keystone's catalog.
type Entry struct {
	// Name is its name there, and ends the name of its Service.
	Name, Type string
	Port       int32
	Path       string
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
	// NoAPI is set if Port is that of a store, which only other services use.
	NoAPI bool
	// Entries are those of further listeners.
	Entries []Entry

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
	// KeepsUser is set if others' data names the service's user, which a rotation then must not replace.
	KeepsUser bool
	// KeepsBrokerUser is set if guests have its login to the broker, and cannot be given another.
	KeepsBrokerUser bool
	// Domain, if set, is the field of its spec for the administrator of a domain in which it creates users.
	Domain string
	// Trustee is set if users delegate their rights to one more user of its own.
	Trustee bool
	// Roles must exist in Keystone.
	Roles []string
	// KeepsData is set if the resource has volumes or keys of its own, and so a deletionPolicy.
	KeepsData bool
	// Secrets end the names of those that its operator generates, without which its data is useless.
	Secrets []string
	// Records end the names of Secrets that say where its data is. Its operator makes one only when there is something to say.
	Records []string
	// Hears lists the services whose notifications it listens for.
	Hears []string
	// HearsVersioned is set if it takes Nova's in their versioned form.
	HearsVersioned bool
	// ReadsMetrics is set if it asks Ceilometer's Prometheus.
	ReadsMetrics bool
	// Dials lists the APIs that its pods on hypervisors call. They reach its broker too.
	Dials []string

	// Requires lists the services without which this one is of no use.
	Requires []string
	// Calls lists further services that it calls, where the cloud has them.
	Calls []string
	// StartsAfter lists the required services that must serve before this one starts.
	StartsAfter []string
	// MigratesEarly is set if its first migration needs none of those but Keystone, and no pod of it serves before its components.
	MigratesEarly bool

	// FirstMajor is the service's own major version in the oldest supported release, or zero if its versions do not follow releases.
	FirstMajor int
}

// MetadataPort is where Nova serves guests' metadata to Neutron's agents.
const MetadataPort = 8775

// SouthboundPort is where OVN serves hypervisors.
const SouthboundPort = 6642

// Agent is the component of a service with Dials that runs on each hypervisor.
const Agent = "compute"

// BackupApp names the image, and the pods, that back a cloud up.
const BackupApp = "backup"

// BackupTag is that image's tag.
const BackupTag = "0.18"

// All lists the services, each after those that it requires or calls.
func All() []Service {
	return []Service{
		Keystone, Barbican, Swift, Placement, Glance, OVN, Neutron, Cinder, Nova,
		Heat, Designate, Octavia, Manila, Ironic, Magnum, Horizon,
		Ceilometer, Aodh, CloudKitty, Mistral, Zaqar, Masakari, Blazar, Watcher, Cyborg, Trove, Vitrage,
		DataPlane, Cortex, Tempest,
	}
}

// Serves reports whether the service is one of OpenStack's, whose resource has the common ServiceSpec.
func (s Service) Serves() bool { return s.Port != 0 && !s.Optional }

// HasAPI reports whether it is one that users call.
func (s Service) HasAPI() bool { return s.Serves() && !s.NoAPI }

// Entry is the service's own in Keystone's catalog.
func (s Service) Entry() Entry { return Entry{s.Name, s.Type, s.Port, s.Path} }

// Topic is the one on which the service listens for notifications. Each has its own, since a message reaches one listener.
func (s Service) Topic() string { return "notifications_" + s.Name }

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
