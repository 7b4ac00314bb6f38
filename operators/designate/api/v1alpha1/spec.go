package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// DesignateSpec is the desired state of Designate.
// +kubebuilder:validation:XValidation:rule="has(self.coordination) || !has(self.central) || (!has(self.central.autoscaling) && (!has(self.central.replicas) || self.central.replicas <= 1))",message="several pods of central need coordination"
// +kubebuilder:validation:XValidation:rule="!has(self.poolsSecretRef) || !has(self.nameservers)",message="with poolsSecretRef the name servers are your own, so nameservers has no effect"
type DesignateSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Central owns the database.
	// +optional
	Central commonv1.Workload `json:"central,omitzero"`

	// Worker makes changes on the name servers, and waits for them to show.
	// +optional
	Worker commonv1.Workload `json:"worker,omitzero"`

	// Producer runs the timed tasks.
	// +optional
	Producer commonv1.Workload `json:"producer,omitzero"`

	// MDNS hands zones to the name servers.
	// +optional
	MDNS MDNS `json:"mdns,omitzero"`

	// Sink makes records from Nova's and Neutron's notifications. It runs only if it is set.
	// +optional
	Sink *Sink `json:"sink,omitempty"`

	// Nameservers are BIND servers that answer for every zone.
	// +optional
	Nameservers Nameservers `json:"nameservers,omitzero"`

	// PoolsSecretRef holds a `pools.yaml` with your own name servers, in place of those. Give their keys in extraVolumes.
	// +optional
	PoolsSecretRef *commonv1.SecretRef `json:"poolsSecretRef,omitempty"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Keystone validates the tokens of requests.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// Notifications is where Nova and Neutron send to the topic notifications_designate, and where it reports changes.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Coordination holds the locks of several pods.
	// +optional
	Coordination *commonv1.Coordination `json:"coordination,omitempty"`
}

// Reach says who can reach a port for DNS.
type Reach struct {
	// Type is that of its Service.
	// +kubebuilder:validation:Enum=ClusterIP;NodePort;LoadBalancer
	// +optional
	Type string `json:"type,omitempty"`

	// Annotations go on that Service.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
}

// MDNS is the hidden primary of every zone.
type MDNS struct {
	commonv1.Workload `json:",inline"`

	// Service is for your own name servers. Whoever reaches it can read every zone: admit them in networkPolicy.extraPeers.
	// +optional
	Service Reach `json:"service,omitzero"`
}

// Hostname is a full DNS name with its final dot.
// +kubebuilder:validation:MaxLength=254
// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?\.){2,}$`
type Hostname string

// Nameservers are BIND servers.
type Nameservers struct {
	// Replicas is 1 unless set.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=16
	// +optional
	Replicas int32 `json:"replicas,omitempty"`

	// Hostnames go in each zone's NS records. The default is the name of their Service.
	// +listType=set
	// +kubebuilder:validation:MaxItems=16
	// +optional
	Hostnames []Hostname `json:"hostnames,omitempty"`

	// Service is `<name>-dns`, on port 53.
	// +optional
	Service Reach `json:"service,omitzero"`

	// Storage holds each server's copy of the zones, and cannot change. One that is lost is filled again.
	// +optional
	Storage commonv1.Volume `json:"storage,omitzero"`

	commonv1.Pods `json:",inline"`
}

// Handler makes records for servers' own addresses, or for floating IPs.
// +kubebuilder:validation:Enum=nova_fixed;neutron_floatingip
type Handler string

// Sink makes records from notifications.
type Sink struct {
	// ZoneID is the zone that gets them.
	// +kubebuilder:validation:Format=uuid
	ZoneID string `json:"zoneId"`

	// Handlers say which. Each has the section `handler:<name>` in config, for the records' names.
	// +listType=set
	// +kubebuilder:default={nova_fixed,neutron_floatingip}
	// +kubebuilder:validation:MinItems=1
	// +optional
	Handlers []Handler `json:"handlers,omitempty"`

	commonv1.Workload `json:",inline"`
}
