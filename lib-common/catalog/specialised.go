package catalog

// Metrics ends the name of the Secret in which a Ceilometer publishes its Prometheus.
const Metrics = "prometheus"

// Telemetry and the specialised services.
var (
	Ceilometer = Service{
		Name: "ceilometer", Kind: "Ceilometer", Group: "ceilometer.openstack.c5c3.io", Port: 9090, NoAPI: true,
		Messaging: true, Login: LoginApplicationCredential, ComputeLogin: true, KeepsData: true, Dials: []string{"keystone", "nova"},
		Hears:    []string{"keystone", "glance", "neutron", "cinder", "nova", "heat", "designate", "manila", "ironic", "magnum", "trove"},
		Requires: []string{"keystone", "nova"}, StartsAfter: []string{"keystone", "nova"},
		FirstMajor: 24,
	}
	Aodh = Service{
		Name: "aodh", Kind: "Aodh", Group: "aodh.openstack.c5c3.io",
		Type: "alarming", Port: 8042,
		Databases: []Database{{"database", "aodh"}}, Messaging: true, Login: LoginPassword, KeepsUser: true,
		Hears: []string{"ceilometer"}, ReadsMetrics: true,
		Requires: []string{"keystone", "ceilometer"}, StartsAfter: []string{"keystone", "ceilometer"},
		FirstMajor: 20,
	}
	CloudKitty = Service{
		Name: "cloudkitty", Kind: "CloudKitty", Group: "cloudkitty.openstack.c5c3.io",
		Type: "rating", Port: 8889,
		Databases: []Database{{"database", "cloudkitty"}}, Messaging: true, Coordination: true, Login: LoginApplicationCredential, ReadsMetrics: true,
		Requires: []string{"keystone", "ceilometer"}, StartsAfter: []string{"keystone", "ceilometer"},
		FirstMajor: 22,
	}
	Mistral = Service{
		Name: "mistral", Kind: "Mistral", Group: "mistral.openstack.c5c3.io",
		Type: "workflowv2", Port: 8989, Path: "/v2",
		Databases: []Database{{"database", "mistral"}}, Messaging: true, Login: LoginPassword, KeepsUser: true,
		Hears:    []string{"glance", "neutron", "cinder", "nova", "heat"},
		Requires: []string{"keystone"}, StartsAfter: []string{"keystone"},
		FirstMajor: 20,
	}
	Zaqar = Service{
		Name: "zaqar", Kind: "Zaqar", Group: "zaqar.openstack.c5c3.io",
		Type: "messaging", Port: 8888, Listeners: []string{"websocket", "valkey"}, Public: []string{"websocket"},
		Databases: []Database{{"database", "zaqar"}}, Login: LoginApplicationCredential, Trustee: true, KeepsData: true,
		Requires: []string{"keystone"}, StartsAfter: []string{"keystone"},
		FirstMajor: 20,
	}
	Masakari = Service{
		Name: "masakari", Kind: "Masakari", Group: "masakari.openstack.c5c3.io",
		Type: "instance-ha", Port: 15868, Path: "/v1",
		Databases: []Database{{"database", "masakari"}}, Messaging: true, Coordination: true, Login: LoginPassword, ComputeLogin: true,
		Dials:    []string{"keystone", "masakari"},
		Requires: []string{"keystone", "nova"}, StartsAfter: []string{"keystone", "nova"},
		FirstMajor: 19,
	}
	Blazar = Service{
		Name: "blazar", Kind: "Blazar", Group: "blazar.openstack.c5c3.io",
		Type: "reservation", Port: 1234, Path: "/v1",
		Databases: []Database{{"database", "blazar"}}, Messaging: true, Login: LoginPassword, KeepsUser: true,
		Requires: []string{"keystone", "placement", "neutron", "nova"}, StartsAfter: []string{"keystone", "nova"},
		FirstMajor: 15,
	}
	Watcher = Service{
		Name: "watcher", Kind: "Watcher", Group: "watcher.openstack.c5c3.io",
		Type: "infra-optim", Port: 9322,
		Databases: []Database{{"database", "watcher"}}, Messaging: true, Login: LoginApplicationCredential,
		Hears: []string{"nova"}, HearsVersioned: true, ReadsMetrics: true,
		Requires: []string{"keystone", "placement", "nova", "ceilometer"}, StartsAfter: []string{"keystone", "ceilometer"},
		FirstMajor: 14,
	}
	Cyborg = Service{
		Name: "cyborg", Kind: "Cyborg", Group: "cyborg.openstack.c5c3.io",
		Type: "accelerator", Port: 6666, Path: "/v2",
		Databases: []Database{{"database", "cyborg"}}, Messaging: true, Login: LoginApplicationCredential,
		Dials:    []string{"keystone", "glance"},
		Requires: []string{"keystone", "placement", "glance", "nova"}, StartsAfter: []string{"keystone", "nova"},
		FirstMajor: 14,
	}
	Trove = Service{
		Name: "trove", Kind: "Trove", Group: "trove.openstack.c5c3.io",
		Type: "database", Port: 8779, Path: "/v1.0/%(project_id)s",
		Databases: []Database{{"database", "trove"}}, Messaging: true, Login: LoginPassword, KeepsUser: true, KeepsBrokerUser: true,
		KeepsData: true, Secrets: []string{Keys},
		Requires: []string{"keystone", "glance", "neutron", "cinder", "nova"}, StartsAfter: []string{"keystone"},
		FirstMajor: 23,
	}
	Vitrage = Service{
		Name: "vitrage", Kind: "Vitrage", Group: "vitrage.openstack.c5c3.io",
		Type: "rca", Port: 8999,
		Databases: []Database{{"database", "vitrage"}}, Messaging: true, Coordination: true, Login: LoginApplicationCredential,
		Hears: []string{"neutron", "cinder", "nova", "heat", "aodh"}, HearsVersioned: true,
		Requires: []string{"keystone", "neutron", "nova"}, StartsAfter: []string{"keystone", "nova"}, Calls: []string{"cinder", "heat", "aodh", "trove"},
		FirstMajor: 14,
	}
)
