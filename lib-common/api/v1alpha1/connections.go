package v1alpha1

import (
	"cmp"
	"strings"
)

// ObjectName is the name of a Kubernetes object.
// +kubebuilder:validation:MaxLength=253
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`
type ObjectName string

// DatabaseName is the name of a MariaDB database.
// +kubebuilder:validation:Pattern=`^[A-Za-z0-9_-]{1,64}$`
type DatabaseName string

// NodeName is a node's name, which must also be its `kubernetes.io/hostname`.
// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`
type NodeName string

// IPv4 is an address such as 192.0.2.1.
// +kubebuilder:validation:MaxLength=15
// +kubebuilder:validation:XValidation:rule="isIP(self) && ip(self).family() == 4",message="must be an IPv4 address"
type IPv4 string

// HostPort is a host name or IP address with a port, such as `memcached-0.memcached:11211`.
// +kubebuilder:validation:MaxLength=260
// +kubebuilder:validation:Pattern=`^([A-Za-z0-9][-.A-Za-z0-9]*|\[[0-9A-Fa-f:.]+\]):[0-9]{1,5}$`
type HostPort string

// URL is an HTTP or HTTPS address without credentials.
// +kubebuilder:validation:MaxLength=2048
// +kubebuilder:validation:Pattern=`^https?://[^\s/@]+(/\S*)?$`
type URL string

// SecretRef names a Secret in the resource's namespace.
type SecretRef struct {
	// Name is the Secret's name.
	Name ObjectName `json:"name"`
}

// LocalRef names an object in the resource's namespace.
type LocalRef struct {
	// Name is the object's name.
	Name ObjectName `json:"name"`
}

// ObjectRef names an object.
type ObjectRef struct {
	// Name is the object's name.
	Name ObjectName `json:"name"`

	// Namespace is the resource's own unless set.
	// +optional
	Namespace ObjectName `json:"namespace,omitempty"`
}

// SecretKeyRef names one key of a Secret in the resource's namespace.
type SecretKeyRef struct {
	// Name is the Secret's name.
	Name ObjectName `json:"name"`

	// Key is the key in the Secret.
	// +kubebuilder:default=password
	// +optional
	Key string `json:"key,omitempty"`
}

// Database is an existing MariaDB database.
type Database struct {
	// SecretRef holds `host`, `username`, `password` and, unless it is 3306, `port`. With `ca.crt` the connection uses TLS.
	SecretRef SecretRef `json:"secretRef"`

	// Database is the service's name unless set.
	// +optional
	Database DatabaseName `json:"database,omitempty"`
}

// Messaging is an existing RabbitMQ virtual host.
type Messaging struct {
	// SecretRef holds `username`, `password` and, unless it is `/`, `vhost`. With `ca.crt` the connection uses TLS.
	SecretRef SecretRef `json:"secretRef"`

	// Hosts are the broker's nodes.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	Hosts []HostPort `json:"hosts"`
}

// Notifications is a virtual host in which services tell each other of changes. It must use TLS if spec.messaging does.
type Notifications struct {
	Messaging `json:",inline"`

	// Topics are those that the service sends to. One that listens does so on `notifications_<service>`.
	// +listType=set
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:Pattern=`^[-_A-Za-z0-9]{1,100}$`
	// +optional
	Topics []string `json:"topics,omitempty"`
}

// Cache is a set of Memcached servers.
type Cache struct {
	// Backend is the oslo.cache back end. The default is dogpile.cache.pymemcache.
	// +kubebuilder:validation:Enum=dogpile.cache.pymemcache;dogpile.cache.memcached;oslo_cache.memcache_pool
	// +optional
	Backend string `json:"backend,omitempty"`

	// Servers lists each server, since clients spread keys over them.
	// +kubebuilder:validation:MaxItems=64
	// +optional
	Servers []HostPort `json:"servers,omitempty"`

	// SecretRef may hold `key`, which keeps this cloud's entries apart from others' and otherwise follows from the
	// database's password; `ca.crt` for TLS; and `tls.crt` and `tls.key` for servers that ask for a certificate.
	// +optional
	SecretRef *SecretRef `json:"secretRef,omitempty"`
}

// KeystoneAuth says where Keystone is and how a service logs in.
type KeystoneAuth struct {
	KeystoneAddress `json:",inline"`
	KeystoneLogin   `json:",inline"`
}

// KeystoneAddress says where Keystone is.
type KeystoneAddress struct {
	// AuthURL is Keystone's v3 address.
	AuthURL URL `json:"authUrl"`

	// Region picks the catalog's endpoints. Unset, any region will do.
	// +optional
	Region string `json:"region,omitempty"`

	// CASecretRef holds a `ca.crt` that verifies Keystone and the other APIs, beside any in the login's Secret.
	// Without either, the system's CAs do.
	// +optional
	CASecretRef *SecretRef `json:"caSecretRef,omitempty"`
}

// PasswordLogin is a further Keystone user of a service.
type PasswordLogin struct {
	// PasswordRef names a Secret with `username`, `password`, and optionally `project` (service),
	// `userDomain` (Default) and `projectDomain` (Default).
	PasswordRef SecretRef `json:"passwordRef"`
}

// KeystoneLogin names the Secret with a Keystone credential.
// +kubebuilder:validation:XValidation:rule="has(self.appCredentialRef) != has(self.passwordRef)",message="set exactly one of appCredentialRef and passwordRef"
type KeystoneLogin struct {
	// AppCredentialRef names a Secret with `id` and `secret`.
	// +optional
	AppCredentialRef *AppCredentialRef `json:"appCredentialRef,omitempty"`

	// PasswordRef names a Secret with `username`, `password`, and optionally `project` (service),
	// `userDomain` (Default) and `projectDomain` (Default).
	// +optional
	PasswordRef *SecretRef `json:"passwordRef,omitempty"`
}

// AppCredentialRef names the Secret of an application credential, under either field.
// +kubebuilder:validation:XValidation:rule="has(self.secretName) != has(self.name)",message="set exactly one of secretName and name"
type AppCredentialRef struct {
	// SecretName is the Secret's name.
	// +optional
	SecretName ObjectName `json:"secretName,omitempty"`

	// Name means the same as secretName.
	// +optional
	Name ObjectName `json:"name,omitempty"`
}

// Secret is the Secret's name, whichever field gives it.
func (r AppCredentialRef) Secret() ObjectName { return cmp.Or(r.SecretName, r.Name) }

// ExternalScheduler is a Cortex that re-ranks a service's candidate hosts.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || !self.enabled || has(self.endpoint)",message="an external scheduler that is enabled needs an endpoint"
type ExternalScheduler struct {
	// Enabled is false unless set.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// Endpoint is its address, without the path `/scheduler/<service>/external`.
	// +optional
	Endpoint URL `json:"endpoint,omitempty"`

	// Pipeline names the Cortex Pipeline to ask. Unset, Cortex chooses one.
	// +optional
	Pipeline ObjectName `json:"pipeline,omitempty"`
}

// URL is where the named service sends its requests.
func (s ExternalScheduler) URL(service string) string {
	return strings.TrimSuffix(string(s.Endpoint), "/") + "/scheduler/" + service + "/external"
}

// Coordination is an existing Valkey, in which a service's pods take their locks.
type Coordination struct {
	// SecretRef holds `host`, `password` and, unless it is 6379, `port`.
	// With `primaryName` they are those of Sentinel, whose port is 26379 unless set. With `ca.crt` the connection uses TLS.
	SecretRef SecretRef `json:"secretRef"`
}
