// Package v1alpha1 is the claim for a cloud. Its XRD is generated from these types.
//
// +groupName=c5c3.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
	poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"
)

// OpenStackCluster is a Crossplane claim that orders a cloud on existing pools.
//
// +kubebuilder:object:root=true
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Keystone",type=string,JSONPath=`.status.endpoints.keystone`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`
type OpenStackCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec OpenStackClusterSpec `json:"spec"`
	// +optional
	Status OpenStackClusterStatus `json:"status,omitzero"`
}

// Size is a preset for the replicas, and for the nodes that a cloud takes in each pool.
// +kubebuilder:validation:Enum=small;medium;large;xlarge
type Size string

// OpenStackClusterSpec is what a tenant may choose.
// +kubebuilder:validation:XValidation:rule="has(self.controlPlaneCluster) == has(oldSelf.controlPlaneCluster) && (!has(self.controlPlaneCluster) || self.controlPlaneCluster == oldSelf.controlPlaneCluster)",message="controlPlaneCluster cannot change: the databases would stay behind"
// +kubebuilder:validation:XValidation:rule="!self.services.nova || (self.services.neutron && self.services.glance)",message="nova needs neutron and glance"
// +kubebuilder:validation:XValidation:rule="self.services.neutron || !(self.services.manila || self.services.designate)",message="manila and designate need neutron"
// +kubebuilder:validation:XValidation:rule="self.services.nova || !self.services.octavia",message="octavia needs nova"
// +kubebuilder:validation:XValidation:rule="!self.services.magnum || (self.services.nova && self.services.heat)",message="magnum needs nova and heat"
type OpenStackClusterSpec struct {
	// Region is that of every pool, and of the cloud's endpoints.
	Region poolsv1.Region `json:"region"`

	// Size can change. The database and the broker keep their members when it shrinks.
	Size Size `json:"size"`

	// HypervisorClusters are the pools to take nodes in. Each becomes an availability zone.
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	HypervisorClusters []poolsv1.Name `json:"hypervisorClusters"`

	// StorageClusters each become a volume type. Images, servers' disks and objects stay on the one that was first when the cloud was created.
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=14
	StorageClusters []poolsv1.Name `json:"storageClusters"`

	// ControlPlaneCluster runs the cloud's APIs. The default is `<region>-control-plane`.
	// +optional
	ControlPlaneCluster poolsv1.Name `json:"controlPlaneCluster,omitempty"`

	// Services are those beside Keystone and Placement.
	// +kubebuilder:default={}
	// +optional
	Services Services `json:"services"`

	// Cortex is the external scheduler. It never makes the claim unready.
	// +kubebuilder:default={}
	// +optional
	Cortex Cortex `json:"cortex"`

	// TLS secures the cloud's connections.
	// +kubebuilder:default={}
	// +optional
	TLS TLS `json:"tls"`

	// Network is the cloud's connection to the outside.
	// +kubebuilder:default={}
	// +optional
	Network Network `json:"network"`

	// Storage describes the cloud's Ceph pools.
	// +kubebuilder:default={}
	// +optional
	Storage Storage `json:"storage"`

	// DeletionPolicy is Retain unless set: a deleted claim leaves its namespace, databases, keys and Ceph pools,
	// and a claim of the same name in the same namespace has them again.
	// +optional
	DeletionPolicy commonv1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// Services turns services on and off.
type Services struct {
	// Nova runs servers.
	// +kubebuilder:default=true
	// +optional
	Nova bool `json:"nova"`

	// Neutron makes networks.
	// +kubebuilder:default=true
	// +optional
	Neutron bool `json:"neutron"`

	// Cinder makes volumes.
	// +kubebuilder:default=true
	// +optional
	Cinder bool `json:"cinder"`

	// Glance keeps images.
	// +kubebuilder:default=true
	// +optional
	Glance bool `json:"glance"`

	// Octavia makes load balancers.
	// +kubebuilder:default=false
	// +optional
	Octavia bool `json:"octavia"`

	// Manila makes shares, and brings storage.ceph.filesystem with it.
	// +kubebuilder:default=false
	// +optional
	Manila bool `json:"manila"`

	// Horizon is the dashboard.
	// +kubebuilder:default=false
	// +optional
	Horizon bool `json:"horizon"`

	// Barbican keeps secrets.
	// +kubebuilder:default=false
	// +optional
	Barbican bool `json:"barbican"`

	// Heat builds stacks.
	// +kubebuilder:default=false
	// +optional
	Heat bool `json:"heat"`

	// Designate serves DNS zones.
	// +kubebuilder:default=false
	// +optional
	Designate bool `json:"designate"`

	// Magnum makes Kubernetes clusters.
	// +kubebuilder:default=false
	// +optional
	Magnum bool `json:"magnum"`
}

// Pipeline is a service that asks Cortex.
// +kubebuilder:validation:Enum=nova;cinder
type Pipeline string

// Cortex is the external scheduler.
type Cortex struct {
	// Enabled has an effect only with Nova.
	// +kubebuilder:default=true
	// +optional
	Enabled bool `json:"enabled"`

	// Pipelines are the services that ask it.
	// +listType=set
	// +kubebuilder:default={nova,cinder}
	// +optional
	Pipelines []Pipeline `json:"pipelines"`
}

// TLS secures the cloud's connections.
type TLS struct {
	// Enabled gives the cloud a private CA.
	// +kubebuilder:default=true
	// +optional
	Enabled bool `json:"enabled"`

	// IssuerRef names a ClusterIssuer of the control-plane cluster, which signs the public host names.
	// +optional
	IssuerRef commonv1.ObjectName `json:"issuerRef,omitempty"`
}

// Network is the cloud's connection to the outside.
// +kubebuilder:validation:XValidation:rule="has(self.externalNetwork) || !has(self.subnet)",message="subnet needs an externalNetwork"
type Network struct {
	// ExternalNetwork is the name of a flat network for routers and floating IPs.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=255
	// +optional
	ExternalNetwork string `json:"externalNetwork,omitempty"`

	// Subnet holds its addresses.
	// +optional
	Subnet *c5c3v1.Subnet `json:"subnet,omitempty"`

	// MTU is that of the physical networks.
	// +kubebuilder:validation:Minimum=1280
	// +kubebuilder:validation:Maximum=9216
	// +kubebuilder:default=1500
	// +optional
	MTU int32 `json:"mtu"`
}
