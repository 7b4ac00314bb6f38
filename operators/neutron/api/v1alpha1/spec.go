package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// NeutronSpec is the desired state of Neutron.
type NeutronSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests, and follows OVN's events.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// PeriodicWorkers runs the plug-ins' timed tasks.
	// +optional
	PeriodicWorkers commonv1.Workload `json:"periodicWorkers,omitzero"`

	// MaintenanceWorker repairs differences between Neutron's database and OVN's.
	// +optional
	MaintenanceWorker commonv1.Workload `json:"maintenanceWorker,omitzero"`

	// MetadataAgent, if set, runs on each hypervisor and passes guests' metadata requests to Nova.
	// +optional
	MetadataAgent *MetadataAgent `json:"metadataAgent,omitempty"`

	// Hypervisors says where the metadata agent runs.
	// +optional
	Hypervisors commonv1.Hypervisors `json:"hypervisors,omitzero"`

	// Database holds networks, ports and routers.
	Database commonv1.Database `json:"database"`

	// Notifications, if set, is where it reports changes.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Keystone validates the tokens of requests. Neutron calls Nova and Placement with the same login.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// OVN is the network back end. The metadata agent gets its certificate too.
	OVN commonv1.OVN `json:"ovn"`

	// DNS, if set, publishes the names of ports and floating IPs in Designate.
	// +optional
	DNS *DNS `json:"dns,omitempty"`

	// ML2 chooses the drivers of the core plug-in.
	// +kubebuilder:default={}
	// +optional
	ML2 ML2 `json:"ml2,omitzero"`

	// MTU is that of the physical networks. Overlay networks get 58 bytes less.
	// +kubebuilder:default=1500
	// +kubebuilder:validation:Minimum=1280
	// +kubebuilder:validation:Maximum=9216
	// +optional
	MTU int32 `json:"mtu,omitempty"`
}

// DNS connects Neutron to Designate.
type DNS struct {
	// DesignateURL is its address, without a version.
	DesignateURL commonv1.URL `json:"designateUrl"`

	// Domain ends the names by which guests find each other.
	// +kubebuilder:default="openstack.internal."
	// +kubebuilder:validation:MaxLength=190
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?\.)+$`
	// +optional
	Domain string `json:"domain,omitempty"`
}

// Driver is the name of an ML2 driver.
// +kubebuilder:validation:MaxLength=64
// +kubebuilder:validation:Pattern=`^[-_a-z0-9]+$`
type Driver string

// ML2 chooses the drivers of the core plug-in.
// +kubebuilder:validation:XValidation:rule="!has(self.tenantNetworkTypes) || !has(self.typeDrivers) || self.tenantNetworkTypes.all(t, t in self.typeDrivers)",message="each of tenantNetworkTypes must be in typeDrivers"
type ML2 struct {
	// TypeDrivers are the network types that exist.
	// +kubebuilder:default={geneve,vlan,flat}
	// +kubebuilder:validation:MaxItems=16
	// +optional
	TypeDrivers []Driver `json:"typeDrivers,omitempty"`

	// TenantNetworkTypes are the types that projects' networks get, in order of preference.
	// +kubebuilder:default={geneve}
	// +kubebuilder:validation:MaxItems=16
	// +optional
	TenantNetworkTypes []Driver `json:"tenantNetworkTypes,omitempty"`

	// MechanismDrivers must include ovn.
	// +kubebuilder:default={ovn}
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:XValidation:rule="'ovn' in self",message="must include ovn"
	// +optional
	MechanismDrivers []Driver `json:"mechanismDrivers,omitempty"`

	// ExtensionDrivers add attributes to networks and ports.
	// +kubebuilder:default={port_security}
	// +kubebuilder:validation:MaxItems=16
	// +optional
	ExtensionDrivers []Driver `json:"extensionDrivers,omitempty"`
}

// MetadataAgent passes guests' metadata requests to Nova.
type MetadataAgent struct {
	// NovaMetadata is Nova's metadata API, such as `nova-metadata:8775`.
	NovaMetadata commonv1.HostPort `json:"novaMetadata"`

	// SharedSecretRef holds the secret with which the agent signs requests. Nova needs the same one.
	SharedSecretRef commonv1.SecretKeyRef `json:"sharedSecretRef"`

	// CASecretRef holds the `ca.crt` of Nova's metadata API. Without it the agent calls that without TLS.
	// +optional
	CASecretRef *commonv1.SecretRef `json:"caSecretRef,omitempty"`

	commonv1.Pods `json:",inline"`
}
