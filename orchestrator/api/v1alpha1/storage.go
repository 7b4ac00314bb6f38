package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// Storage connects the cloud to Ceph. Each cluster with a pool for volumes is one of Cinder's back ends, under its name.
// Images, servers' disks, backups and objects go to the first cluster that has a pool for them.
type Storage struct {
	// Ceph is shorthand for a first item of clusters. Its name is the first of storageClusters, or else `ceph`.
	// +optional
	Ceph *Ceph `json:"ceph,omitempty"`

	// Clusters are the Ceph clusters. Removing one deletes no pool or volume.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=15
	// +optional
	Clusters []StorageCluster `json:"clusters,omitempty"`

	// StorageClusters names the clusters that the cloud must have. Each needs its connection in ceph or clusters.
	// +listType=set
	// +kubebuilder:validation:MaxItems=16
	// +optional
	StorageClusters []commonv1.BackendName `json:"storageClusters,omitempty"`
}

// StorageCluster is a named Ceph cluster.
type StorageCluster struct {
	// Name is that of its back end and volume type in Cinder.
	Name commonv1.BackendName `json:"name"`

	Ceph `json:",inline"`
}

// Ceph is a login to a Ceph cluster, and the pools that it opens.
// +kubebuilder:validation:XValidation:rule="has(self.secretRef) != has(self.provision)",message="set exactly one of secretRef and provision"
// +kubebuilder:validation:XValidation:rule="has(self.provision) || has(self.pools)",message="name the existing pools, or ask to provision them"
// +kubebuilder:validation:XValidation:rule="!has(self.provision) || !has(self.provision.rook) || !has(self.monitors)",message="the monitors come from Rook"
type Ceph struct {
	// Monitors are the cluster's monitors. Unset, they are those in the Secret's key `monitors`.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	Monitors []commonv1.HostPort `json:"monitors,omitempty"`

	// SecretRef holds the key of an existing user.
	// +optional
	SecretRef *CephKeyRef `json:"secretRef,omitempty"`

	// User has no `client.` in front. Unset, it is the Secret's `userID`; a provisioned one is `c5c3.<namespace>.<name>.<cluster>`.
	// +optional
	User commonv1.CephName `json:"user,omitempty"`

	// Pools are the pools to use. With provision they may be left out: the first cluster then gets all that are used,
	// and any other one for volumes, each named `c5c3.<namespace>.<name>.<cluster>.<use>`.
	// +optional
	Pools *Pools `json:"pools,omitempty"`

	// Provision creates the pools and the user.
	// +optional
	Provision *Provision `json:"provision,omitempty"`

	// Filesystem is an existing CephFS, which becomes one of Manila's back ends under the cluster's name.
	// +optional
	Filesystem *Filesystem `json:"filesystem,omitempty"`
}

// CephKeyRef names the Secret with a Ceph user's bare key.
type CephKeyRef struct {
	// Name is the Secret's name.
	Name commonv1.ObjectName `json:"name"`

	// Key is the key in the Secret.
	// +kubebuilder:default=userKey
	// +optional
	Key string `json:"key,omitempty"`
}

// Pools says what each pool is for.
// +kubebuilder:validation:MinProperties=1
type Pools struct {
	// Volumes is for Cinder's volumes.
	// +optional
	Volumes commonv1.CephName `json:"volumes,omitempty"`

	// Images is for Glance's images.
	// +optional
	Images commonv1.CephName `json:"images,omitempty"`

	// Ephemeral is for the disks of Nova's servers.
	// +optional
	Ephemeral commonv1.CephName `json:"ephemeral,omitempty"`

	// Backups is for Cinder's backups.
	// +optional
	Backups commonv1.CephName `json:"backups,omitempty"`

	// Objects is for Swift's back end rgw. Provisioning makes one by default only for that.
	// +optional
	Objects commonv1.CephName `json:"objects,omitempty"`
}

// Provision says who creates pools and users.
// +kubebuilder:validation:XValidation:rule="has(self.rook) != has(self.adminSecretRef)",message="set exactly one of rook and adminSecretRef"
// +kubebuilder:validation:XValidation:rule="!has(self.rook) || !has(self.image)",message="image is for the Job, which Rook does not need"
type Provision struct {
	// Rook names a CephCluster of this Kubernetes cluster. One in another namespace must list this one in its annotation
	// `c5c3.io/allowed-namespaces`. The names of the pools and the user must start with `c5c3.<namespace>.`.
	// +optional
	Rook *commonv1.ObjectRef `json:"rook,omitempty"`

	// AdminSecretRef holds an administrator's `userKey` and, unless it is admin, `userID`. Only a Job gets them.
	// +optional
	AdminSecretRef *commonv1.SecretRef `json:"adminSecretRef,omitempty"`

	// Replicas is the number of copies in each pool. Unset, it is 3 with Rook, and otherwise left to Ceph.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=10
	// +optional
	Replicas int32 `json:"replicas,omitempty"`

	// Image replaces the Job's default image, `<operator's registry>/ceph-client:18.2`.
	// +optional
	Image commonv1.Image `json:"image,omitzero"`
}

// Filesystem is a CephFS.
type Filesystem struct {
	// Name is its name.
	Name commonv1.CephName `json:"name"`
}
