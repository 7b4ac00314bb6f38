package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// ManilaSpec is the desired state of Manila.
// +kubebuilder:validation:XValidation:rule="!has(self.defaultShareType) || (has(self.backends) && self.backends.exists(b, b.name == self.defaultShareType))",message="defaultShareType must be the name of one of backends"
type ManilaSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Scheduler picks a back end for each share.
	// +optional
	Scheduler commonv1.Workload `json:"scheduler,omitzero"`

	// Backends each get one pod, and a public share type of their name. One that leaves the list keeps its shares.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=16
	// +optional
	Backends []Backend `json:"backends,omitempty"`

	// DefaultShareType is that of the first back end unless set.
	// +optional
	DefaultShareType commonv1.BackendName `json:"defaultShareType,omitempty"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Notifications, if set, is where it reports changes.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Keystone validates the tokens of requests.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// Coordination holds the locks of several pods.
	// +optional
	Coordination *commonv1.Coordination `json:"coordination,omitempty"`
}

// Backend is a place for shares.
// +kubebuilder:validation:XValidation:rule="has(self.cephfs) != has(self.driver)",message="set exactly one of cephfs and driver"
type Backend struct {
	// Name is also that of its section in spec.config.
	Name commonv1.BackendName `json:"name"`

	// CephFS makes each share a subvolume, which guests mount with a Ceph key.
	// +optional
	CephFS *CephFS `json:"cephfs,omitempty"`

	// Driver is any other of Manila's drivers that works through the network and needs no root.
	// +optional
	Driver *Driver `json:"driver,omitempty"`

	commonv1.Pods `json:",inline"`
}

// CephFS is an existing file system. Its user needs `mon allow r` and `mgr allow rw`.
type CephFS struct {
	// Filesystem is its name.
	Filesystem commonv1.CephName `json:"filesystem"`

	commonv1.CephAccess `json:",inline"`
}

// Protocol is one by which guests mount a share.
// +kubebuilder:validation:Enum=NFS;CIFS;CEPHFS;GLUSTERFS;HDFS;MAPRFS
type Protocol string

// Driver is a storage system, such as NetApp ONTAP or an NFS server.
type Driver struct {
	// Class is its Python class, such as manila.share.drivers.netapp.common.NetAppDriver.
	// +kubebuilder:validation:MaxLength=255
	// +kubebuilder:validation:Pattern=`^\w+(\.\w+)+$`
	Class string `json:"class"`

	// Protocols are those that it serves.
	// +kubebuilder:default={NFS}
	// +kubebuilder:validation:MaxItems=6
	// +optional
	Protocols []Protocol `json:"protocols,omitempty"`

	// HandlesShareServers is set if it makes a server for each project's share network.
	// +optional
	HandlesShareServers bool `json:"handlesShareServers,omitempty"`

	// Options are the driver's own, as in spec.config.
	// +optional
	Options commonv1.ConfigSection `json:"options,omitempty"`

	// SecretRef holds further options, such as netapp_password, each under its name. Only this back end's pod gets them.
	// +optional
	SecretRef *commonv1.SecretRef `json:"secretRef,omitempty"`
}
