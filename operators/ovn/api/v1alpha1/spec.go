package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// OVNClusterSpec is the desired state of OVN.
type OVNClusterSpec struct {
	// OVNImage runs the databases, northd and ovn-controller. The default is `<operator's registry>/ovn:25.03`.
	// +optional
	OVNImage commonv1.Image `json:"ovnImage,omitzero"`

	// OVSImage runs Open vSwitch. It has the same default.
	// +optional
	OVSImage commonv1.Image `json:"ovsImage,omitzero"`

	// Northbound is the database of logical networks.
	// +kubebuilder:default={}
	// +optional
	Northbound Database `json:"northbound,omitzero"`

	// Southbound is the database of chassis and flows.
	// +kubebuilder:default={}
	// +optional
	Southbound Database `json:"southbound,omitzero"`

	// Northd translates the one into the other. One replica works, and any others stand by.
	// +optional
	Northd commonv1.Workload `json:"northd,omitzero"`

	// Controller is ovn-controller on each hypervisor.
	// +optional
	Controller commonv1.Pods `json:"controller,omitzero"`

	// OVS is Open vSwitch on each hypervisor.
	// +optional
	OVS OVS `json:"ovs,omitzero"`

	// Hypervisors says where the two run.
	// +optional
	Hypervisors commonv1.Hypervisors `json:"hypervisors,omitzero"`

	// GatewayNodeSelector picks the hypervisors that may be routers' gateways, if there are bridgeMappings. Unset, all may.
	// A change reaches the nodes within about two minutes.
	// +kubebuilder:validation:MaxProperties=32
	// +optional
	GatewayNodeSelector map[string]string `json:"gatewayNodeSelector,omitempty"`

	// BridgeMappings connect provider networks to bridges on each hypervisor.
	// +listType=map
	// +listMapKey=physicalNetwork
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:XValidation:rule="self.all(a, self.exists_one(b, a.bridge == b.bridge))",message="each physical network needs a bridge of its own"
	// +optional
	BridgeMappings []BridgeMapping `json:"bridgeMappings,omitempty"`

	// NeutronIntegration names the Services in front of the databases.
	// +optional
	NeutronIntegration NeutronIntegration `json:"neutronIntegration,omitzero"`

	// TLS makes the databases take only clients with a certificate from the same CA. Its own certificate serves
	// as server and client, and its names are not checked. Turning it on or off restarts all members at once.
	// +optional
	TLS commonv1.TLS `json:"tls,omitzero"`

	// NetworkPolicy, if set, fences the pods. A Neutron in another namespace has to be among its extraPeers.
	// +optional
	NetworkPolicy *commonv1.NetworkPolicy `json:"networkPolicy,omitempty"`

	// DependsOn holds back rollouts until each of these resources meets its condition.
	// +kubebuilder:validation:MaxItems=32
	// +optional
	DependsOn []commonv1.Dependency `json:"dependsOn,omitempty"`

	// DeletionPolicy says whether the databases' volumes are deleted with this resource. The default is Retain.
	// +optional
	DeletionPolicy commonv1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// Database is a Raft cluster of ovsdb-server.
type Database struct {
	// Replicas is odd. When it shrinks, members leave the cluster one at a time, and their volumes are deleted.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Enum=1;3;5;7
	// +optional
	Replicas int32 `json:"replicas,omitempty"`

	// Storage is each member's volume.
	// +optional
	Storage commonv1.Volume `json:"storage,omitzero"`

	commonv1.Pods `json:",inline"`
}

// OVS is Open vSwitch on a hypervisor.
type OVS struct {
	// Datapath is Auto unless set: the kernel's where the node has that module, and otherwise userspace.
	// +kubebuilder:validation:Enum=Auto;Kernel;Userspace
	// +optional
	Datapath string `json:"datapath,omitempty"`

	commonv1.Pods `json:",inline"`
}

// InterfaceName is the name of a Linux network interface.
// +kubebuilder:validation:MaxLength=15
// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-_.A-Za-z0-9]*$`
type InterfaceName string

// BridgeMapping connects one provider network.
type BridgeMapping struct {
	// PhysicalNetwork is the network's name in Neutron.
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-_.A-Za-z0-9]*$`
	PhysicalNetwork string `json:"physicalNetwork"`

	// Bridge is created if it is missing, and stays when the mapping is removed.
	// +kubebuilder:validation:XValidation:rule="self != 'br-int'",message="br-int is OVN's own bridge"
	Bridge InterfaceName `json:"bridge"`

	// Interface is added to the bridge. The node loses any address on it, so it must be a spare one.
	// +optional
	Interface InterfaceName `json:"interface,omitempty"`
}

// NeutronIntegration names the Services in front of the databases.
type NeutronIntegration struct {
	// NBConnection is `<name>-nb` on port 6641 unless set.
	// +optional
	NBConnection Connection `json:"nbConnection,omitzero"`

	// SBConnection is `<name>-sb` on port 6642 unless set.
	// +optional
	SBConnection Connection `json:"sbConnection,omitzero"`
}

// Connection is the way to one database.
type Connection struct {
	// Service is created by the operator.
	// +optional
	Service ServicePort `json:"service,omitzero"`
}

// ServicePort is a Service's name and port.
type ServicePort struct {
	// Name is the Service's name.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z]([-a-z0-9]*[a-z0-9])?$`
	// +optional
	Name string `json:"name,omitempty"`

	// Port is the Service's port.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port int32 `json:"port,omitempty"`
}

// OVNClusterStatus is the observed state of OVN.
type OVNClusterStatus struct {
	commonv1.Status `json:",inline"`

	// Endpoints are the databases' addresses, as OVN's clients take them.
	// +optional
	Endpoints Endpoints `json:"endpoints,omitzero"`

	// ChassisCount is the number of chassis in the southbound database.
	// +optional
	ChassisCount int `json:"chassisCount"`

	// ActiveControllers is the number of ovn-controller pods that are connected to it.
	// +optional
	ActiveControllers int `json:"activeControllers"`
}

// Endpoints are the databases' addresses. With several members each is listed, so that a client finds the leader.
type Endpoints struct {
	// Northbound is for Neutron.
	// +optional
	Northbound string `json:"northbound,omitempty"`

	// Southbound is for Neutron and the hypervisors.
	// +optional
	Southbound string `json:"southbound,omitempty"`
}
