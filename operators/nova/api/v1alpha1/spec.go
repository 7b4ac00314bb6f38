package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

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

	// Ephemeral is where servers that do not boot from a volume have their disks. It can change only while there is no server.
	// +optional
	Ephemeral Ephemeral `json:"ephemeral,omitzero"`

	// Volumes lets the hypervisors attach Cinder's volumes.
	// +optional
	Volumes Volumes `json:"volumes,omitzero"`

	// Database holds three databases behind one login.
	Database Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Keystone validates the tokens of requests. Nova calls other services with the same login.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// ServiceAuth is accepted and has no effect: Nova calls every service with the login in keystone.
	// +optional
	ServiceAuth *ServiceAuth `json:"serviceAuth,omitempty"`

	// Cells names the one cell that holds hypervisors. Unset, it is cell1.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=1
	// +optional
	Cells []Cell `json:"cells,omitempty"`
}

// Database holds Nova's three databases. The field database is that of the cell with the hypervisors.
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

	// ExternalScheduler re-ranks the hypervisors that Nova has chosen. On any error Nova keeps its own order.
	// +optional
	ExternalScheduler commonv1.ExternalScheduler `json:"externalScheduler,omitzero"`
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

// Cell is a group of hypervisors with one database and broker.
type Cell struct {
	// Name is the cell's name in Nova.
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	// +kubebuilder:validation:XValidation:rule="self != 'cell0'",message="cell0 is Nova's own and holds no hypervisors"
	Name string `json:"name"`

	// ComputeRef names a pool of hypervisors in another cluster. This version reports it as not supported.
	// +optional
	ComputeRef *ComputeRef `json:"computeRef,omitempty"`
}

// ComputeRef names a pool of hypervisors.
type ComputeRef struct {
	// Name is the pool's name.
	Name commonv1.ObjectName `json:"name"`
}

// NovaStatus is the observed state of Nova.
type NovaStatus struct {
	commonv1.ServiceStatus `json:",inline"`

	// HypervisorAddresses are those that the certificate in spec.compute has to cover.
	// +optional
	HypervisorAddresses []string `json:"hypervisorAddresses,omitempty"`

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
