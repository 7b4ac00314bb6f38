package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// CinderSpec is the desired state of Cinder.
// +kubebuilder:validation:XValidation:rule="!has(self.volumeTypes) || self.volumeTypes.all(t, !has(t.backend) || (has(self.backends) && self.backends.exists(b, b.name == t.backend)))",message="the backend of each of volumeTypes must be one of backends"
type CinderSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Scheduler picks a back end for each volume.
	// +optional
	Scheduler Scheduler `json:"scheduler,omitzero"`

	// Database holds the volumes' records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Notifications, if set, is where it reports changes.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Keystone validates the tokens of requests. Cinder calls Nova with the same login, and the operator calls Cinder with it.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// Coordination shares locks between the pods. Without it each pod has its own.
	// +optional
	Coordination *commonv1.Coordination `json:"coordination,omitempty"`

	// Backends each get a volume service, and a volume type of their name. Removing one deletes no volume, pool or type.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:XValidation:rule="self.filter(b, has(b.lvm)).size() <= 1",message="there can be only one LVM back end"
	// +optional
	Backends []Backend `json:"backends,omitempty"`

	// VolumeTypes are further types, or add to a back end's own. Removing one leaves it in Cinder.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=64
	// +optional
	VolumeTypes []VolumeType `json:"volumeTypes,omitempty"`

	// DefaultVolumeType is for volumes that ask for none. Unset, it is the first back end's.
	// +optional
	DefaultVolumeType TypeName `json:"defaultVolumeType,omitempty"`

	// Backup copies the volumes of RBD back ends. Without it there is no backup service.
	// +optional
	Backup *Backup `json:"backup,omitempty"`
}

// Scheduler picks back ends.
type Scheduler struct {
	commonv1.Workload `json:",inline"`

	// ExternalScheduler sets external_scheduler_api_url, which only patched builds of Cinder read.
	// +optional
	ExternalScheduler commonv1.ExternalScheduler `json:"externalScheduler,omitzero"`
}

// Backend is a place for volumes. Further options go in the section of its name in config.
// +kubebuilder:validation:XValidation:rule="has(self.rbd) != has(self.lvm)",message="set exactly one of rbd and lvm"
// +kubebuilder:validation:XValidation:rule="!has(self.driver) || self.driver.endsWith('RBDDriver') == has(self.rbd)",message="driver contradicts the field rbd or lvm"
type Backend struct {
	// Name is also that of its volume type.
	Name commonv1.BackendName `json:"name"`

	// Driver follows from rbd or lvm.
	// +kubebuilder:validation:Enum=cinder.volume.drivers.rbd.RBDDriver;cinder.volume.drivers.lvm.LVMVolumeDriver
	// +optional
	Driver string `json:"driver,omitempty"`

	// RBD keeps volumes in a Ceph pool.
	// +optional
	RBD *commonv1.RBD `json:"rbd,omitempty"`

	// LVM keeps volumes on one node, for development.
	// +optional
	LVM *LVM `json:"lvm,omitempty"`

	commonv1.Pods `json:",inline"`
}

// LVM is an existing volume group, which a privileged pod exports over iSCSI without encryption.
type LVM struct {
	// Node is the `kubernetes.io/hostname` of a hypervisor.
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9]([-_.A-Za-z0-9]{0,61}[A-Za-z0-9])?$`
	Node string `json:"node"`

	// VolumeGroup is its name on that node.
	// +kubebuilder:default=cinder-volumes
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9+_.][-A-Za-z0-9+_.]{0,126}$`
	// +optional
	VolumeGroup string `json:"volumeGroup,omitempty"`
}

// TypeName is the name of a volume type.
// +kubebuilder:validation:MaxLength=255
// +kubebuilder:validation:Pattern=`^\S(.*\S)?$`
type TypeName string

// VolumeType is a public volume type.
type VolumeType struct {
	// Name is what users ask for.
	Name TypeName `json:"name"`

	// Backend ties the type to one back end. Unset, any will do.
	// +optional
	Backend commonv1.BackendName `json:"backend,omitempty"`

	// ExtraSpecs are its properties, such as `multiattach: "<is> True"`. Those that were set through the API stay.
	// +kubebuilder:validation:MaxProperties=64
	// +optional
	ExtraSpecs map[string]string `json:"extraSpecs,omitempty"`
}

// Backup is the backup service.
type Backup struct {
	// RBD is the Ceph pool for backups.
	RBD commonv1.RBD `json:"rbd"`

	commonv1.Pods `json:",inline"`
}

// CinderStatus is the observed state of Cinder.
type CinderStatus struct {
	commonv1.ServiceStatus `json:",inline"`

	// Backends is what Cinder's scheduler knows of each back end.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=16
	// +optional
	Backends []BackendStatus `json:"backends,omitempty"`
}

// The states of a back end.
const (
	BackendReady    = "Ready"
	BackendDown     = "Down"
	BackendDisabled = "Disabled"
	BackendUnknown  = "Unknown"
)

// BackendStatus describes one back end.
type BackendStatus struct {
	// Name is the back end's name.
	Name commonv1.BackendName `json:"name"`

	// Status is Ready, Down, Disabled by an administrator, or Unknown while the API does not answer.
	Status string `json:"status"`

	// AvailableCapacityGb is its free space in GiB.
	// +optional
	AvailableCapacityGb *int64 `json:"availableCapacityGb,omitempty"`

	// TotalCapacityGb is its size in GiB.
	// +optional
	TotalCapacityGb *int64 `json:"totalCapacityGb,omitempty"`

	// SecretUUID is the libvirt secret in which hypervisors must have an RBD back end's key.
	// +optional
	SecretUUID string `json:"secretUUID,omitempty"`
}
