package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/resource"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// Infrastructure is what the services store their state in and talk through.
// +kubebuilder:validation:XValidation:rule="has(self.keystone) == has(oldSelf.keystone)",message="a cloud cannot change between its own Keystone and an existing one: its projects would stay behind"
type Infrastructure struct {
	// Keystone, if set, is an existing one to use instead of the cloud's own. Nothing that it has is changed or deleted.
	// +optional
	Keystone *ExistingKeystone `json:"keystone,omitempty"`

	// MariaDB holds the services' databases.
	// +kubebuilder:default={}
	// +optional
	MariaDB MariaDB `json:"mariadb,omitzero"`

	// RabbitMQ is the broker. It is created only while a service needs it.
	// +kubebuilder:default={}
	// +optional
	RabbitMQ RabbitMQ `json:"rabbitmq,omitzero"`

	// Memcached caches tokens.
	// +optional
	Memcached Memcached `json:"memcached,omitzero"`

	// Valkey holds Cinder's locks. It is created only if this field is set.
	// +optional
	Valkey *Valkey `json:"valkey,omitempty"`
}

// ExistingKeystone is one that someone else runs.
type ExistingKeystone struct {
	// SecretRef holds `authUrl`, `ca.crt`, and the `username`, `password` and `project` of an administrator in the domain Default.
	SecretRef commonv1.SecretRef `json:"secretRef"`
}

// Cluster holds the settings of a store that another operator runs.
// +kubebuilder:validation:XValidation:rule="!has(self.secretRef) || !(has(self.replicas) || has(self.storageSize) || has(self.storageClass) || has(self.image) || has(self.resources) || has(self.nodeSelector) || has(self.tolerations) || has(self.priorityClassName))",message="secretRef names an existing server, so no other field may be set"
type Cluster struct {
	// Replicas is 1 unless set, and can grow but not shrink. An even number survives no more failures than one less.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=9
	// +kubebuilder:validation:XValidation:rule="self % 2 == 1",message="must be odd: an even number of members has no quorum when half of them fail"
	// +optional
	Replicas int32 `json:"replicas,omitempty"`

	// StorageSize is each member's volume. The default is 10Gi.
	// +optional
	StorageSize *resource.Quantity `json:"storageSize,omitempty"`

	// StorageClass is the cluster's default unless set. It cannot change once the volumes exist.
	// +optional
	StorageClass commonv1.ObjectName `json:"storageClass,omitempty"`

	// Image replaces the default image of the store's own operator.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Image string `json:"image,omitempty"`

	commonv1.Pods `json:",inline"`

	// SecretRef names an existing server to use instead, with `host`, `port`, and the `username` and `password`
	// of an administrator. For RabbitMQ it may also hold `managementPort`, and `host` may list nodes with commas. With `ca.crt` connections use TLS.
	// +optional
	SecretRef *commonv1.SecretRef `json:"secretRef,omitempty"`
}

// MariaDB is one server, or a Galera cluster from three replicas. Growing from one stops the database for a few minutes.
// +kubebuilder:validation:XValidation:rule="!has(self.maxScale) || !has(self.maxScale.enabled) || !self.maxScale.enabled || (has(self.replicas) && self.replicas > 1)",message="maxScale needs a Galera cluster: set replicas to 3"
type MariaDB struct {
	Cluster `json:",inline"`

	// MaxScale, if enabled, stands between the services and Galera. It has a Business Source licence.
	// +optional
	MaxScale MaxScale `json:"maxScale,omitzero"`
}

// MaxScale is MariaDB's proxy.
type MaxScale struct {
	Switch `json:",inline"`

	// Replicas is 2 unless set.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Replicas int32 `json:"replicas,omitempty"`

	// Image replaces the default image of mariadb-operator.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Image string `json:"image,omitempty"`
}

// RabbitMQ is a broker with one virtual host for each service.
// +kubebuilder:validation:XValidation:rule="has(self.secretRef) || !has(oldSelf.replicas) || (has(self.replicas) ? self.replicas : 1) >= oldSelf.replicas",message="replicas cannot shrink: the remaining members would lose their quorum. To get a smaller broker, back the cloud up and restore it with fewer"
type RabbitMQ struct {
	Cluster `json:",inline"`
}

// Memcached is a set of independent servers.
// +kubebuilder:validation:XValidation:rule="!has(self.secretRef) || !(has(self.replicas) || has(self.memory) || has(self.image) || has(self.resources) || has(self.nodeSelector) || has(self.tolerations) || has(self.priorityClassName))",message="secretRef names existing servers, so no other field may be set"
type Memcached struct {
	// Replicas is 1 unless set.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=64
	// +optional
	Replicas int32 `json:"replicas,omitempty"`

	// Memory is what each server uses for items, and at least 16Mi. The default is 128Mi.
	// +optional
	Memory *resource.Quantity `json:"memory,omitempty"`

	// Image replaces the default image, `<operator's registry>/memcached:1.6`.
	// +optional
	Image commonv1.Image `json:"image,omitzero"`

	commonv1.Pods `json:",inline"`

	// SecretRef names existing servers to use instead. Its key `servers` lists each `host:port`, with commas.
	// For TLS it holds `ca.crt`, and may hold a client's `tls.crt` and `tls.key`.
	// +optional
	SecretRef *commonv1.SecretRef `json:"secretRef,omitempty"`
}

// Valkey is a coordination back end, run by SAP's valkey-operator.
// +kubebuilder:validation:XValidation:rule="!has(self.secretRef) || !(has(self.replicas) || has(self.sentinel) || has(self.resources) || has(self.nodeSelector) || has(self.tolerations) || has(self.priorityClassName))",message="secretRef names an existing server, so no other field may be set"
type Valkey struct {
	// Replicas is 1 unless set.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Replicas int32 `json:"replicas,omitempty"`

	// Sentinel fails over between them.
	// +optional
	Sentinel Switch `json:"sentinel,omitzero"`

	commonv1.Pods `json:",inline"`

	// SecretRef names an existing server to use instead, with `host`, `port` and `password`, and for Sentinel `primaryName`.
	// +optional
	SecretRef *commonv1.SecretRef `json:"secretRef,omitempty"`
}
