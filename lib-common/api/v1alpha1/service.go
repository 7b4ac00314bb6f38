package v1alpha1

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Release names an OpenStack release.
// +kubebuilder:validation:Enum="2025.1";"2025.2";"2026.1"
type Release string

// DeletionPolicy says what becomes of data, and of the keys that open it, when its resource is deleted.
// +kubebuilder:validation:Enum=Retain;Delete
type DeletionPolicy string

// The deletion policies. An empty one retains.
const (
	DeletionPolicyRetain DeletionPolicy = "Retain"
	DeletionPolicyDelete DeletionPolicy = "Delete"
)

// ServiceSpec holds the settings that every OpenStack service has.
type ServiceSpec struct {
	// Image replaces the default image, `<operator's registry>/<service>:<release>`.
	// +optional
	Image Image `json:"image,omitzero"`

	// Release is the OpenStack release in the image. Unset, it follows from the image's tag, or is 2025.1.
	// Changing it upgrades the service.
	// +optional
	Release Release `json:"release,omitempty"`

	// Upgrade adjusts what happens when the release changes.
	// +optional
	Upgrade Upgrade `json:"upgrade,omitzero"`

	// TLS is off unless it names a certificate, which must be for the full names of the service's Services.
	// +optional
	TLS TLS `json:"tls,omitzero"`

	// Expose, if set, gives the API an address outside the cluster.
	// +optional
	Expose *Expose `json:"expose,omitempty"`

	// NetworkPolicy, if set, fences the pods.
	// +optional
	NetworkPolicy *NetworkPolicy `json:"networkPolicy,omitempty"`

	// Cache is the Memcached that the service uses for tokens. Without it nothing is cached between processes.
	// +optional
	Cache Cache `json:"cache,omitzero"`

	// Config overrides the service's configuration file: section, then option, then value.
	// +optional
	Config Config `json:"config,omitempty"`

	// Policy overrides the service's access rules, by rule name.
	// +optional
	Policy map[string]string `json:"policy,omitempty"`

	// ExtraVolumes are mounted in the service's pods and Jobs, but never in privileged agents.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=32
	// +optional
	ExtraVolumes []ExtraVolume `json:"extraVolumes,omitempty"`

	// DependsOn holds back migrations and rollouts until each of these resources meets its condition.
	// +kubebuilder:validation:MaxItems=32
	// +optional
	DependsOn []Dependency `json:"dependsOn,omitempty"`
}

// Config maps section names to their options.
type Config map[string]ConfigSection

// ConfigSection maps option names to values. A value is a string, number or boolean; a list, which is
// joined with commas; or `{repeat: [...]}` for an option that is given several times. `$` is plain text.
type ConfigSection map[string]apiextensionsv1.JSON

// Image names a container image. Each part that is unset keeps its default.
type Image struct {
	// Repository is the image's name without a tag.
	// +kubebuilder:validation:MaxLength=255
	// +kubebuilder:validation:Pattern=`^[a-z0-9]+([._-]+[a-z0-9]+)*(:[0-9]+/[a-z0-9]+([._-]+[a-z0-9]+)*)?(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$`
	// +optional
	Repository string `json:"repository,omitempty"`

	// Tag may end in a digest, as in `2025.1@sha256:...`.
	// +kubebuilder:validation:Pattern=`^\w[\w.-]{0,127}(@sha256:[0-9a-f]{64})?$`
	// +optional
	Tag string `json:"tag,omitempty"`

	// PullPolicy is IfNotPresent unless set.
	// +kubebuilder:validation:Enum=Always;IfNotPresent;Never
	// +optional
	PullPolicy string `json:"pullPolicy,omitempty"`

	// PullSecrets name the registry credentials, in the resource's namespace.
	// +optional
	PullSecrets []SecretRef `json:"pullSecrets,omitempty"`
}

// WithDefaults fills the parts of the image that are unset.
func (i Image) WithDefaults(repository, tag string) Image {
	if i.Repository == "" {
		i.Repository = repository
	}
	if i.Tag == "" {
		i.Tag = tag
	}
	return i
}

// Reference is the image as a pod names it.
func (i Image) Reference() string { return i.Repository + ":" + i.Tag }

// ExtraVolume mounts a Secret, ConfigMap or claim. A change to the Secret or ConfigMap rolls the pods.
// +kubebuilder:validation:XValidation:rule="[has(self.secretName), has(self.configMapName), has(self.claimName)].exists_one(x, x)",message="set exactly one of secretName, configMapName and claimName"
type ExtraVolume struct {
	// Name tells the volumes apart.
	// +kubebuilder:validation:MaxLength=50
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// MountPath is the absolute path of the volume in each container.
	// +kubebuilder:validation:Pattern=`^/.+`
	MountPath string `json:"mountPath"`

	// SecretName mounts a Secret, read-only.
	// +optional
	SecretName ObjectName `json:"secretName,omitempty"`

	// ConfigMapName mounts a ConfigMap, read-only.
	// +optional
	ConfigMapName ObjectName `json:"configMapName,omitempty"`

	// ClaimName mounts a PersistentVolumeClaim, writable.
	// +optional
	ClaimName ObjectName `json:"claimName,omitempty"`
}

// Dependency names a condition of a resource in the same namespace.
type Dependency struct {
	// APIVersion is needed only for kinds that are not c5c3's. The operator must be allowed to watch them.
	// +optional
	APIVersion string `json:"apiVersion,omitempty"`

	// Kind is the resource's kind, such as Keystone.
	// +kubebuilder:validation:Pattern=`^[A-Z][A-Za-z0-9]*$`
	Kind string `json:"kind"`

	// Name is the resource's name.
	Name ObjectName `json:"name"`

	// Condition must be true for the resource's current generation.
	// +kubebuilder:default=Ready
	// +optional
	Condition string `json:"condition,omitempty"`
}

// Volume asks for persistent storage.
type Volume struct {
	// Size can grow where the storage class allows it. The default is 10Gi.
	// +optional
	Size *resource.Quantity `json:"size,omitempty"`

	// StorageClass is the cluster's default unless set. It cannot change once the volume exists.
	// +optional
	StorageClass ObjectName `json:"storageClass,omitempty"`
}
