package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// ControlPlaneSpec is the desired state of a cloud. Left empty, it is Keystone, Glance, Placement, Neutron with OVN, and Nova.
// +kubebuilder:validation:XValidation:rule="!has(self.restore) || has(self.backup)",message="restore reads from the place in backup: set that too"
// +kubebuilder:validation:XValidation:rule="!has(self.restore) || has(oldSelf.restore)",message="restore can be set only when the ControlPlane is created, in an empty namespace"
// +kubebuilder:validation:XValidation:rule="!has(self.restore) || !has(self.secretStore) || !has(self.secretStore.restore) || self.secretStore.restore == 'Never'",message="a backup has its own keys and passwords: remove secretStore.restore"
type ControlPlaneSpec struct {
	// Release is the OpenStack release of each service that does not name its own. Changing it upgrades them, one at a time.
	// +optional
	Release commonv1.Release `json:"release,omitempty"`

	// Upgrade adjusts what happens when a release changes.
	// +optional
	Upgrade commonv1.Upgrade `json:"upgrade,omitzero"`

	// Backup, if set, backs the cloud up on a schedule, before an upgrade, and when the annotation c5c3.io/backup changes.
	// +optional
	Backup *Backup `json:"backup,omitempty"`

	// Restore fills a new cloud from a backup.
	// +optional
	Restore *Restore `json:"restore,omitempty"`

	// Infrastructure is what the services store their state in and talk through.
	// +kubebuilder:default={}
	// +optional
	Infrastructure Infrastructure `json:"infrastructure,omitzero"`

	// Services enables, disables and adjusts services, by the names in docs/services.md.
	// +kubebuilder:validation:MaxProperties=64
	// +kubebuilder:validation:XValidation:rule="self.all(name, name in ['keystone', 'placement', 'glance', 'neutron', 'nova', 'cinder', 'barbican', 'swift', 'heat', 'designate', 'octavia', 'manila', 'ironic', 'magnum', 'horizon', 'ceilometer', 'aodh', 'cloudkitty', 'mistral', 'zaqar', 'masakari', 'blazar', 'watcher', 'cyborg', 'vitrage', 'trove'])",messageExpression="'unknown service %s: the services are keystone, placement, glance, neutron, nova, cinder, barbican, swift, heat, designate, octavia, manila, ironic, magnum, horizon, ceilometer, aodh, cloudkitty, mistral, zaqar, masakari, blazar, watcher, cyborg, vitrage and trove'.format([self.filter(name, !(name in ['keystone', 'placement', 'glance', 'neutron', 'nova', 'cinder', 'barbican', 'swift', 'heat', 'designate', 'octavia', 'manila', 'ironic', 'magnum', 'horizon', 'ceilometer', 'aodh', 'cloudkitty', 'mistral', 'zaqar', 'masakari', 'blazar', 'watcher', 'cyborg', 'vitrage', 'trove']))[0]])"
	// +optional
	Services map[string]Overlay `json:"services,omitempty"`

	// OVN adjusts the OVNCluster, which exists while Neutron is enabled.
	// +optional
	OVN *Overlay `json:"ovn,omitempty"`

	// Network is the cloud's connection to the outside.
	// +optional
	Network Network `json:"network,omitzero"`

	// Compute gives the cloud hypervisors in other clusters.
	// +optional
	Compute Compute `json:"compute,omitzero"`

	// DataPlane enables and adjusts an OpenStackDataPlane, for hosts outside Kubernetes. It never makes the cloud unready.
	// +optional
	DataPlane *Overlay `json:"dataPlane,omitempty"`

	// Storage keeps volumes, images and servers' disks in Ceph.
	// +optional
	Storage Storage `json:"storage,omitzero"`

	// KORC says how services get their Keystone users and endpoints.
	// +optional
	KORC KORC `json:"korc,omitzero"`

	// Cortex enables and adjusts the external scheduler, and has Nova ask it. It never makes the cloud unready.
	// +optional
	Cortex *Overlay `json:"cortex,omitempty"`

	// Tempest enables and adjusts the tests, in a Tempest resource with the cloud's own name. It never makes the cloud unready.
	// +optional
	Tempest *Overlay `json:"tempest,omitempty"`

	// Global holds the settings that all services share.
	// +kubebuilder:default={}
	// +optional
	Global Global `json:"global,omitzero"`

	// Rotation says which credentials are replaced on a schedule.
	// +kubebuilder:default={}
	// +optional
	Rotation Rotation `json:"rotation,omitzero"`

	// SecretStore, if set, gets a copy of every generated password and key, through External Secrets.
	// +optional
	SecretStore *SecretStore `json:"secretStore,omitempty"`

	// DeletionPolicy says what becomes of databases, volumes, keys and passwords when this resource is deleted
	// or a service is disabled. The default is Retain.
	// +optional
	DeletionPolicy commonv1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// Network is the cloud's connection to the outside.
// +kubebuilder:validation:XValidation:rule="has(self.externalNetwork) || !(has(self.subnet) || has(self.physicalNetwork) || has(self.bridge) || has(self.interface))",message="subnet, physicalNetwork, bridge and interface need an externalNetwork"
type Network struct {
	// ExternalNetwork is the name of a flat network for routers and floating IPs. It is created, and never deleted.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=255
	// +optional
	ExternalNetwork string `json:"externalNetwork,omitempty"`

	// Subnet holds the external network's addresses. A new CIDR adds a subnet beside the old one.
	// +optional
	Subnet *Subnet `json:"subnet,omitempty"`

	// PhysicalNetwork is Neutron's name for the wire. The default is physnet1.
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-_.A-Za-z0-9]*$`
	// +optional
	PhysicalNetwork string `json:"physicalNetwork,omitempty"`

	// Bridge carries the external network on each hypervisor. The default is br-ex.
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-_.A-Za-z0-9]{0,14}$`
	// +optional
	Bridge string `json:"bridge,omitempty"`

	// Interface is added to that bridge. The node loses any address on it, so it must be a spare one.
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-_.A-Za-z0-9]{0,14}$`
	// +optional
	Interface string `json:"interface,omitempty"`

	// MTU is that of the physical networks. The default is 1500.
	// +kubebuilder:validation:Minimum=1280
	// +kubebuilder:validation:Maximum=9216
	// +optional
	MTU int32 `json:"mtu,omitempty"`
}

// Address is an IP address.
// +kubebuilder:validation:MaxLength=45
type Address string

// Subnet is a range of external addresses.
// +kubebuilder:validation:XValidation:rule="!has(self.gateway) || !isCIDR(self.cidr) || (isIP(self.gateway) && cidr(self.cidr).containsIP(self.gateway))",message="gateway must be an address in cidr"
// +kubebuilder:validation:XValidation:rule="!has(self.allocationPools) || !isCIDR(self.cidr) || self.allocationPools.all(p, isIP(p.start) && isIP(p.end) && cidr(self.cidr).containsIP(p.start) && cidr(self.cidr).containsIP(p.end))",message="allocationPools must lie in cidr"
type Subnet struct {
	// CIDR is the range, such as 198.51.100.0/24.
	// +kubebuilder:validation:MaxLength=49
	// +kubebuilder:validation:XValidation:rule="isCIDR(self) && cidr(self) == cidr(self).masked()",message="must be a network, such as 198.51.100.0/24"
	CIDR string `json:"cidr"`

	// Gateway is the outside router. The default is the range's first address.
	// +optional
	Gateway Address `json:"gateway,omitempty"`

	// AllocationPools are the addresses that the cloud may use. The default is all but the gateway.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	AllocationPools []AddressRange `json:"allocationPools,omitempty"`
}

// AddressRange includes both its ends.
type AddressRange struct {
	// Start is the first address.
	Start Address `json:"start"`

	// End is the last address.
	End Address `json:"end"`
}

// BootstrapResource is a kind of thing that Keystone's bootstrap creates.
// +kubebuilder:validation:Enum=domains;projects;roles;users
type BootstrapResource string

// KORC says how services get their Keystone users and endpoints.
type KORC struct {
	// Enabled is true unless set. Without K-ORC you register each service's endpoints,
	// and put its application credential in the Secret `<name>-<service>-app-credential`.
	// Cortex and Tempest take a password, in `<name>-<service>-login`.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// BootstrapResources are imported as K-ORC objects, for your own to refer to: projects gives the Project
	// `<name>-admin`, and users the User of that name. The default domain and the roles are always imported.
	// +listType=set
	// +optional
	BootstrapResources []BootstrapResource `json:"bootstrapResources,omitempty"`
}

// Global holds the settings that all services share.
type Global struct {
	// Region is the region of every endpoint. It cannot change.
	// +kubebuilder:default=RegionOne
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-_.A-Za-z0-9]*$`
	// +kubebuilder:validation:MaxLength=255
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="the region cannot change"
	// +optional
	Region string `json:"region,omitempty"`

	// TLS is on unless disabled, with a private CA from cert-manager.
	// +optional
	TLS TLS `json:"tls,omitzero"`

	// Expose, if set, gives each API an address outside the cluster, and the catalog's public endpoints follow.
	// Without certSecretRef, the certificate is issued into the Secret `<name>-public-tls`.
	// +optional
	Expose *commonv1.Expose `json:"expose,omitempty"`

	// NetworkPolicy fences every pod, unless disabled.
	// +optional
	NetworkPolicy commonv1.NetworkPolicy `json:"networkPolicy,omitzero"`

	// Monitoring adds alerts, a dashboard, probes of the APIs, and ServiceMonitors for MariaDB and RabbitMQ.
	// +optional
	Monitoring Monitoring `json:"monitoring,omitzero"`
}

// TLS secures the cloud's connections.
type TLS struct {
	// Enabled is true unless set. Changing it in a running cloud interrupts the APIs.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// IssuerRef signs public host names. Unset, the private CA does.
	// +optional
	IssuerRef *IssuerRef `json:"issuerRef,omitempty"`
}

// IssuerRef names a cert-manager issuer.
type IssuerRef struct {
	// Name is the issuer's name.
	Name commonv1.ObjectName `json:"name"`

	// Kind is Issuer unless set.
	// +kubebuilder:validation:Enum=Issuer;ClusterIssuer
	// +optional
	Kind string `json:"kind,omitempty"`
}

// SecretStore names a store of External Secrets that can be written to, such as OpenBao through the provider vault.
type SecretStore struct {
	// Name is the store's name.
	Name commonv1.ObjectName `json:"name"`

	// Kind is SecretStore unless set.
	// +kubebuilder:validation:Enum=SecretStore;ClusterSecretStore
	// +kubebuilder:default=SecretStore
	// +optional
	Kind string `json:"kind,omitempty"`

	// Prefix starts each key, below the store's mount. The default is `c5c3/<namespace>/<name>`.
	// +kubebuilder:validation:MaxLength=255
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-_.A-Za-z0-9]*(/[A-Za-z0-9][-_.A-Za-z0-9]*)*$`
	// +optional
	Prefix string `json:"prefix,omitempty"`

	// Restore is Never unless set, and a new cloud then replaces what the store has.
	// Required fetches each Secret that is missing, and generates none.
	// +kubebuilder:validation:Enum=Never;Required
	// +optional
	Restore string `json:"restore,omitempty"`
}

// Switch turns a feature on.
type Switch struct {
	// Enabled is false unless set.
	// +optional
	Enabled bool `json:"enabled,omitempty"`
}

// Monitoring needs the Prometheus Operator's kinds.
type Monitoring struct {
	// Enabled is false unless set.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// Labels are those by which your Prometheus picks its rules and ServiceMonitors. MariaDB's takes only `release`.
	// +kubebuilder:validation:MaxProperties=16
	// +optional
	Labels map[string]string `json:"labels,omitempty"`
}

// ControlPlaneStatus is the observed state of a cloud.
type ControlPlaneStatus struct {
	commonv1.Status `json:",inline"`

	// Endpoint is Keystone's address inside the cluster.
	// +optional
	Endpoint string `json:"endpoint,omitempty"`

	// PublicEndpoint is its address outside, if it has one.
	// +optional
	PublicEndpoint string `json:"publicEndpoint,omitempty"`

	// ReadyServices counts the services that are Ready, as in 5/6. The data plane, Cortex and Tempest do not count.
	// +optional
	ReadyServices string `json:"readyServices,omitempty"`

	// Upgrade is present while a release changes.
	// +optional
	Upgrade *UpgradeStatus `json:"upgrade,omitempty"`

	// Backup describes the backups.
	// +optional
	Backup *BackupStatus `json:"backup,omitempty"`

	// Pools lists the cloud's nodes in each hypervisor pool that it uses, or has yet to leave.
	// +listType=map
	// +listMapKey=name
	// +optional
	Pools []commonv1.PoolStatus `json:"pools,omitempty"`

	// Services describes each enabled service.
	// +listType=map
	// +listMapKey=name
	// +optional
	Services []ServiceStatus `json:"services,omitempty"`
}

// UpgradeStatus describes a cloud's upgrade.
type UpgradeStatus struct {
	commonv1.UpgradeStatus `json:",inline"`

	// Service is the one whose turn it is.
	Service string `json:"service"`

	// Services is how many the upgrade covers.
	Services int `json:"services"`
}

// ServiceStatus describes one service. The ControlPlane's condition of that name says what it waits for.
type ServiceStatus struct {
	// Name is the service's name.
	Name string `json:"name"`

	// Ready is that of the service's own resource.
	Ready bool `json:"ready"`

	// Endpoint is the API's address inside the cluster.
	// +optional
	Endpoint string `json:"endpoint,omitempty"`

	// PublicEndpoint is its address outside, if it has one.
	// +optional
	PublicEndpoint string `json:"publicEndpoint,omitempty"`

	// Release is the OpenStack release that was last rolled out in full.
	// +optional
	Release commonv1.Release `json:"release,omitempty"`
}
