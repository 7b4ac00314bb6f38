package catalog

// Keys ends the name of the Secret with the keys that a service's operator generates.
const Keys = "keys"

// Disks ends the name of the Secret in which Nova records the pool with its servers' disks.
const Disks = "disks"

// The core services, the commonly deployed ones, and what stands beside a cloud.
var (
	Keystone = Service{
		Name: "keystone", Kind: "Keystone", Group: "keystone.openstack.c5c3.io", Default: true,
		Type: "identity", Port: 5000, Path: "/v3", Caches: true,
		Databases: []Database{{"database", "keystone"}}, KeepsData: true, Secrets: []string{"fernet-keys", "credential-keys"},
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
		Messaging: true, Login: LoginApplicationCredential, ComputeLogin: true, Records: []string{Disks},
		Requires:    []string{"keystone", "placement", "glance", "neutron"},
		StartsAfter: []string{"keystone", "placement", "glance"}, MigratesEarly: true,
		Calls:      []string{"cinder", "barbican"},
		Dials:      []string{"keystone", "placement", "glance", "neutron", "cinder", "barbican", "cyborg"},
		FirstMajor: 31,
	}
	Cinder = Service{
		Name: "cinder", Kind: "Cinder", Group: "cinder.openstack.c5c3.io",
		Type: "block-storage", Port: 8776, Path: "/v3",
		Databases: []Database{{"database", "cinder"}}, Messaging: true, Coordination: true, Login: LoginApplicationCredential,
		Requires: []string{"keystone"}, StartsAfter: []string{"keystone"},
		FirstMajor: 26,
	}
	Barbican = Service{
		Name: "barbican", Kind: "Barbican", Group: "barbican.openstack.c5c3.io",
		Type: "key-manager", Port: 9311,
		Databases: []Database{{"database", "barbican"}}, Messaging: true, Login: LoginApplicationCredential,
		KeepsData: true, Secrets: []string{Keys}, Hears: []string{"keystone"},
		Requires: []string{"keystone"}, StartsAfter: []string{"keystone"},
		FirstMajor: 20,
	}
	Swift = Service{
		Name: "swift", Kind: "Swift", Group: "swift.openstack.c5c3.io",
		Type: "object-store", Port: 8080, Path: "/v1/AUTH_%(project_id)s", Caches: true,
		Login: LoginPassword, Roles: []string{"ResellerAdmin"}, KeepsData: true, Secrets: []string{Keys, "rings"},
		Requires: []string{"keystone"}, StartsAfter: []string{"keystone"},
	}
	Heat = Service{
		Name: "heat", Kind: "Heat", Group: "heat.openstack.c5c3.io",
		Type: "orchestration", Port: 8004, Path: "/v1/%(project_id)s",
		Entries: []Entry{{"heat-cfn", "cloudformation", 8000, "/v1"}}, Listeners: []string{"cfn"}, Public: []string{"cfn"},
		Databases: []Database{{"database", "heat"}}, Messaging: true,
		Login: LoginPassword, Domain: "stackDomain", Trustee: true, Roles: []string{"heat_stack_user"},
		KeepsData: true, Secrets: []string{Keys},
		Requires: []string{"keystone"}, StartsAfter: []string{"keystone"},
		FirstMajor: 24,
	}
	Designate = Service{
		Name: "designate", Kind: "Designate", Group: "designate.openstack.c5c3.io",
		Type: "dns", Port: 9001,
		Databases: []Database{{"database", "designate"}}, Messaging: true, Coordination: true, Login: LoginApplicationCredential,
		Hears:    []string{"neutron", "nova"},
		Requires: []string{"keystone", "neutron"}, StartsAfter: []string{"keystone"},
		FirstMajor: 20,
	}
	Octavia = Service{
		Name: "octavia", Kind: "Octavia", Group: "octavia.openstack.c5c3.io",
		Type: "load-balancer", Port: 9876,
		Databases: []Database{{"database", "octavia"}}, Messaging: true, Login: LoginApplicationCredential, KeepsUser: true,
		KeepsData: true, Secrets: []string{Keys},
		Requires: []string{"keystone", "glance", "neutron", "nova"}, StartsAfter: []string{"keystone", "neutron"}, Calls: []string{"barbican"},
		FirstMajor: 16,
	}
	Manila = Service{
		Name: "manila", Kind: "Manila", Group: "manila.openstack.c5c3.io",
		Type: "sharev2", Port: 8786, Path: "/v2",
		Databases: []Database{{"database", "manila"}}, Messaging: true, Coordination: true, Login: LoginApplicationCredential,
		Requires: []string{"keystone", "neutron"}, StartsAfter: []string{"keystone"},
		FirstMajor: 20,
	}
	Ironic = Service{
		Name: "ironic", Kind: "Ironic", Group: "ironic.openstack.c5c3.io",
		Type: "baremetal", Port: 6385,
		Databases: []Database{{"database", "ironic"}}, Messaging: true, Login: LoginApplicationCredential,
		Requires: []string{"keystone", "glance", "neutron"}, StartsAfter: []string{"keystone"},
	}
	Magnum = Service{
		Name: "magnum", Kind: "Magnum", Group: "magnum.openstack.c5c3.io",
		Type: "container-infra", Port: 9511, Path: "/v1",
		Databases: []Database{{"database", "magnum"}}, Messaging: true, Login: LoginPassword, Domain: "trusteeDomain",
		Requires: []string{"keystone", "glance", "neutron", "nova", "heat"}, StartsAfter: []string{"keystone"},
		Calls:      []string{"barbican", "cinder", "octavia"},
		FirstMajor: 20,
	}
	Horizon = Service{
		Name: "horizon", Kind: "Horizon", Group: "horizon.openstack.c5c3.io", Port: 8088, Caches: true,
		Requires: []string{"keystone"}, StartsAfter: []string{"keystone"},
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
