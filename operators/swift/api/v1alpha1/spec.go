package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// SwiftSpec is the desired state of Swift. For the back end rgw, its config has the section `global` of ceph.conf.
// +kubebuilder:validation:XValidation:rule="(self.backend == 'rgw') == has(self.rgw)",message="the back end rgw needs the field rgw, and no other takes it"
// +kubebuilder:validation:XValidation:rule="self.backend != 'rgw' || (!has(self.storage) && !has(self.rings) && !has(self.workers))",message="storage, rings and workers are for the back end native"
// +kubebuilder:validation:XValidation:rule="self.backend != 'rgw' || has(self.keystone.passwordRef)",message="Ceph's gateway needs keystone.passwordRef"
type SwiftSpec struct {
	commonv1.ServiceSpec `json:",inline"`
	commonv1.Server      `json:",inline"`

	// Backend is Swift's own servers, or Ceph's gateway from the image `radosgw`.
	// +kubebuilder:default=native
	// +kubebuilder:validation:Enum=native;rgw
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="cannot change, since the objects would stay behind: remove the service first"
	// +optional
	Backend string `json:"backend,omitempty"`

	// Storage is the pods that hold the objects.
	// +optional
	Storage Storage `json:"storage,omitzero"`

	// Rings say which of them hold each.
	// +optional
	Rings Rings `json:"rings,omitzero"`

	// RGW is the one pool in which the gateway keeps everything.
	// +optional
	RGW *commonv1.RBD `json:"rgw,omitempty"`

	// Keystone validates the tokens of requests.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// DeletionPolicy says whether the volumes, rings and keys are deleted with this resource. The default is Retain.
	// +optional
	DeletionPolicy commonv1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// Storage is a set of pods with one volume each, whose file system must have extended attributes.
type Storage struct {
	// Replicas is the number of pods. It is 1 unless set, and cannot shrink.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	// +optional
	Replicas int32 `json:"replicas,omitempty"`

	commonv1.Volume `json:",inline"`
	commonv1.Pods   `json:",inline"`
}

// Rings are built and rebalanced by a Job.
type Rings struct {
	// Copies is how many pods hold each object, as far as there are that many. The default is 3.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=5
	// +optional
	Copies int32 `json:"copies,omitempty"`

	// PartPower gives two to this power partitions, of which a pod should have a hundred or more. It is 10 unless set, and cannot change.
	// +kubebuilder:validation:Minimum=6
	// +kubebuilder:validation:Maximum=13
	// +optional
	PartPower int32 `json:"partPower,omitempty"`

	// MinPartHours is how long replication gets before a partition's next copy moves. The default is 1.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=255
	// +optional
	MinPartHours int32 `json:"minPartHours,omitempty"`
}
