package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// NovaSpec is the desired state of Nova.
type NovaSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Metadata serves guests' metadata, through Neutron's agents.
	// +optional
	Metadata Metadata `json:"metadata,omitzero"`

	// Scheduler picks a hypervisor for each server, and discovers new hypervisors.
	// +optional
	Scheduler Scheduler `json:"scheduler,omitzero"`

	// Conductor uses the database on the hypervisors' behalf.
	// +optional
	Conductor commonv1.Server `json:"conductor,omitzero"`

	// ConsoleProxy serves guests' consoles through noVNC.
	// +optional
	ConsoleProxy commonv1.Workload `json:"consoleProxy,omitzero"`

	// Compute is nova-compute and libvirt on each hypervisor.
	// +optional
	Compute Compute `json:"compute,omitzero"`

	// Hypervisors says where those run. Nova claims the nodes of its pools, and leaves a pool once it has no server there.
	// +optional
	Hypervisors commonv1.Hypervisors `json:"hypervisors,omitzero"`

	// Ephemeral is where servers that do not boot from a volume have their disks. It can change only while there is no server.
	// +optional
	Ephemeral Ephemeral `json:"ephemeral,omitzero"`

	// Volumes lets the hypervisors attach Cinder's volumes.
	// +optional
	Volumes Volumes `json:"volumes,omitzero"`

	// Database holds three databases behind one login.
	Database Database `json:"database"`

	// Notifications, if set, is where it reports changes.
	// +optional
	Notifications *Notifications `json:"notifications,omitempty"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Keystone validates the tokens of requests. Nova calls other services with the same login.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// ServiceAuth is accepted and has no effect: Nova calls every service with the login in keystone.
	// +optional
	ServiceAuth *ServiceAuth `json:"serviceAuth,omitempty"`

	// Cells are those that hold hypervisors. Unset, there is only cell1. The first has the database, messaging and conductor above,
	// and every hypervisor that no other cell has.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:XValidation:rule="self.all(a, !has(a.computeRef) || self.exists_one(b, has(b.computeRef) && a.computeRef.name == b.computeRef.name))",message="a pool can be in one cell only"
	// +optional
	Cells []Cell `json:"cells,omitempty"`
}

// Database holds Nova's three databases. The field database is that of the first cell.
type Database struct {
	commonv1.Database `json:",inline"`

	// APIDatabase holds flavors and the mappings of cells.
	// +kubebuilder:default=nova_api
	// +optional
	APIDatabase commonv1.DatabaseName `json:"apiDatabase,omitempty"`

	// CellDatabase is cell0's, for servers that could not be scheduled.
	// +kubebuilder:default=nova_cell0
	// +optional
	CellDatabase commonv1.DatabaseName `json:"cellDatabase,omitempty"`
}

// Notifications has topics for each of Nova's two forms.
type Notifications struct {
	commonv1.Notifications `json:",inline"`

	// VersionedTopics get the versioned notifications, and those in topics the others.
	// +listType=set
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:Pattern=`^[-_A-Za-z0-9]{1,100}$`
	// +optional
	VersionedTopics []string `json:"versionedTopics,omitempty"`
}

// Metadata serves guests' metadata.
type Metadata struct {
	commonv1.Server `json:",inline"`

	// SharedSecretRef holds the secret with which Neutron's agents sign requests. Without it guests need a config drive.
	// +optional
	SharedSecretRef *commonv1.SecretKeyRef `json:"sharedSecretRef,omitempty"`
}

// Scheduler picks hypervisors.
type Scheduler struct {
	commonv1.Server `json:",inline"`

	// Filters join Nova's default ones, or those in spec.config. The image has to have them, but for `lease_filter.LeaseFilter`, which extends Blazar's.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=32
	// +optional
	Filters []Filter `json:"filters,omitempty"`

	// ExternalScheduler re-ranks the hypervisors that Nova has chosen. On any error Nova keeps its own order.
	// +optional
	ExternalScheduler commonv1.ExternalScheduler `json:"externalScheduler,omitzero"`
}

// Filter is one of the scheduler's filters.
type Filter struct {
	// Name is its class, with the module.
	// +kubebuilder:validation:MaxLength=200
	// +kubebuilder:validation:Pattern=`^\w+(\.\w+)+$`
	Name string `json:"name"`
}

// Compute is nova-compute and libvirt on each hypervisor. Both follow its scheduling; resources are nova-compute's alone,
// since libvirt and its guests run outside the pod's limits.
type Compute struct {
	// Image runs both. The default is `<operator's registry>/nova-compute:<release>`.
	// +optional
	Image commonv1.Image `json:"image,omitzero"`

	// VirtType is Auto unless set: KVM where the node has it, and otherwise QEMU's emulation.
	// +kubebuilder:validation:Enum=Auto;KVM;QEMU
	// +optional
	VirtType string `json:"virtType,omitempty"`

	// MaxNodesPerPool is how many nodes to claim in each pool. Unset, it is all that are free. Any beyond it are disabled,
	// and go back to the pool once they are empty.
	// +kubebuilder:validation:Minimum=0
	// +optional
	MaxNodesPerPool *int32 `json:"maxNodesPerPool,omitempty"`

	// MaxMigrations is how many live migrations may be under way in the cloud when a drain starts another. The default is 2.
	// With 0, a drain waits for you to move the servers.
	// +kubebuilder:validation:Minimum=0
	// +optional
	MaxMigrations *int32 `json:"maxMigrations,omitempty"`

	// Keystone is the hypervisors' own login. Unset, they get the one in spec.keystone.
	// +optional
	Keystone *commonv1.KeystoneLogin `json:"keystone,omitempty"`

	// CertSecretRef holds `tls.crt`, `tls.key` and `ca.crt` for guests' consoles and for migration, which is off without it.
	// The certificate serves as server and client, and must cover status.hypervisorAddresses. It needs spec.tls,
	// whose certificate the console proxy shows as a client.
	// +optional
	CertSecretRef *commonv1.SecretRef `json:"certSecretRef,omitempty"`

	commonv1.Pods `json:",inline"`
}

// Ephemeral is where servers have their own disks.
// +kubebuilder:validation:XValidation:rule="has(self.rbd) == (has(self.backend) && self.backend == 'rbd')",message="rbd must be set exactly when backend is rbd"
type Ephemeral struct {
	// Backend is local unless set: files on the server's hypervisor.
	// +kubebuilder:validation:Enum=local;rbd
	// +optional
	Backend string `json:"backend,omitempty"`

	// RBD is the Ceph pool of the rbd back end. A disk is a clone of its image, if that is raw and in the same cluster.
	// +optional
	RBD *commonv1.RBD `json:"rbd,omitempty"`
}

// Volumes lets the hypervisors attach Cinder's volumes.
type Volumes struct {
	// RBD holds the login of each of Cinder's RBD back ends.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=16
	// +optional
	RBD []VolumeLogin `json:"rbd,omitempty"`

	// ISCSI is for an LVM back end. It uses the node's own iscsid, which must be running.
	// +optional
	ISCSI bool `json:"iscsi,omitempty"`
}

// VolumeLogin is the key of one RBD back end, which becomes a libvirt secret.
type VolumeLogin struct {
	// Name is the back end's name in the Cinder resource.
	Name commonv1.BackendName `json:"name"`

	commonv1.CephAccess `json:",inline"`

	// SecretUUID is the back end's rbd_secret_uuid, if that does not follow from its name.
	// +kubebuilder:validation:Pattern=`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`
	// +optional
	SecretUUID string `json:"secretUUID,omitempty"`
}

// ServiceAuth names the users of other services. It has no effect.
type ServiceAuth struct {
	// +optional
	PlacementServiceUserRef *commonv1.ObjectRef `json:"placementServiceUserRef,omitempty"`
	// +optional
	NeutronServiceUserRef *commonv1.ObjectRef `json:"neutronServiceUserRef,omitempty"`
	// +optional
	GlanceServiceUserRef *commonv1.ObjectRef `json:"glanceServiceUserRef,omitempty"`
	// +optional
	CinderServiceUserRef *commonv1.ObjectRef `json:"cinderServiceUserRef,omitempty"`
}

// Cell is a group of hypervisors with a database, a virtual host and a conductor of its own.
type Cell struct {
	// Name is the cell's name in Nova.
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	// +kubebuilder:validation:XValidation:rule="self != 'cell0'",message="cell0 is Nova's own and holds no hypervisors"
	Name string `json:"name"`

	// ComputeRef names the HypervisorPool whose nodes join this cell. It counts as one of spec.hypervisors.pools.
	// The name `external` stands for the hosts of spec.hypervisors.dataPlaneRef.
	// +optional
	ComputeRef *ComputeRef `json:"computeRef,omitempty"`

	// Database is on the server in spec.database, behind the same login. The default is `nova_<name>`. The first cell has none here.
	// +optional
	Database commonv1.DatabaseName `json:"database,omitempty"`

	// Messaging is needed for each cell but the first.
	// +optional
	Messaging *CellMessaging `json:"messaging,omitempty"`

	// Conductor is that of a cell other than the first.
	// +optional
	Conductor *commonv1.Server `json:"conductor,omitempty"`
}

// CellMessaging is a virtual host on the broker in spec.messaging, whose user needs to be let into it too.
type CellMessaging struct {
	// SecretRef holds `username`, `password` and `vhost`, for the cell's conductor and hypervisors.
	SecretRef commonv1.SecretRef `json:"secretRef"`
}

// ComputeRef names a pool of hypervisors.
type ComputeRef struct {
	// Name is the pool's name.
	Name commonv1.PoolName `json:"name"`
}

// NovaStatus is the observed state of Nova.
type NovaStatus struct {
	commonv1.ServiceStatus `json:",inline"`

	// HypervisorAddresses are those that the certificate in spec.compute has to cover.
	// +optional
	HypervisorAddresses []string `json:"hypervisorAddresses,omitempty"`

	// Hypervisors lists the cloud's nodes, and those that it has yet to remove.
	// +listType=map
	// +listMapKey=name
	// +optional
	Hypervisors []Hypervisor `json:"hypervisors,omitempty"`

	// Pools lists those that the cloud uses, or has yet to leave.
	// +listType=map
	// +listMapKey=name
	// +optional
	Pools []commonv1.PoolStatus `json:"pools,omitempty"`

	// Cells describes the cells that hold hypervisors.
	// +listType=map
	// +listMapKey=name
	// +optional
	Cells []CellStatus `json:"cells,omitempty"`
}

// CellStatus describes one cell.
type CellStatus struct {
	// Name is the cell's name.
	Name string `json:"name"`

	// Status is Ready when Nova can use every running hypervisor, and otherwise Pending.
	Status string `json:"status"`

	// ComputeNodes is the number of hypervisors that are mapped to the cell.
	ComputeNodes int `json:"computeNodes"`
}

// HypervisorState says whether a hypervisor takes servers.
// +kubebuilder:validation:Enum=Joining;Open;Closed;Empty;Leaving
type HypervisorState string

// The states of a hypervisor.
const (
	// Joining is one that Nova does not use yet.
	Joining HypervisorState = "Joining"
	// Open takes servers.
	Open HypervisorState = "Open"
	// Closed is disabled, and may still have servers.
	Closed HypervisorState = "Closed"
	// Empty is cordoned or surplus, disabled, and has no server.
	Empty HypervisorState = "Empty"
	// Leaving is one whose node is gone, or no longer the cloud's.
	Leaving HypervisorState = "Leaving"
)

// Hypervisor is one node.
type Hypervisor struct {
	// Name is that of the node, and of its compute service.
	Name string `json:"name"`

	// Pool is unset for a node of this cluster.
	// +optional
	Pool commonv1.PoolName `json:"pool,omitempty"`

	// Address is the node's.
	// +optional
	Address string `json:"address,omitempty"`

	// State says whether it takes servers.
	State HypervisorState `json:"state"`

	// ClosedAt is when it was disabled for a drain or a release.
	// +optional
	ClosedAt *metav1.Time `json:"closedAt,omitempty"`

	// Moves lists the servers that a drain has tried, or cannot try, and that are still there.
	// +listType=map
	// +listMapKey=server
	// +optional
	Moves []Move `json:"moves,omitempty"`
}

// Move is a drain's work on one server.
type Move struct {
	// Server is the server's ID.
	Server string `json:"server"`

	// TriedAt is when its last migration was asked for.
	// +optional
	TriedAt *metav1.Time `json:"triedAt,omitempty"`

	// Problem says why it has not moved.
	// +optional
	Problem string `json:"problem,omitempty"`
}
