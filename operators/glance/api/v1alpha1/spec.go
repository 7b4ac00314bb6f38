package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// GlanceSpec is the desired state of Glance.
type GlanceSpec struct {
	commonv1.ServiceSpec `json:",inline"`
	commonv1.Server      `json:",inline"`

	// Database holds the images' records.
	Database commonv1.Database `json:"database"`

	// Notifications, if set, is where it reports changes.
	// +optional
	Notifications *commonv1.Notifications `json:"notifications,omitempty"`

	// Keystone validates the tokens of requests.
	Keystone commonv1.KeystoneAuth `json:"keystone"`

	// Storage holds the images' data.
	// +optional
	Storage Storage `json:"storage,omitzero"`

	// DeletionPolicy says whether the volume with the images is deleted with this resource. The default is Retain.
	// +optional
	DeletionPolicy commonv1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// Storage is where image data goes.
// +kubebuilder:validation:XValidation:rule="has(self.rbd) || !has(self.backend) || self.backend != 'rbd'",message="the back end rbd needs the field rbd"
// +kubebuilder:validation:XValidation:rule="has(self.swift) || !has(self.backend) || self.backend != 'swift'",message="the back end swift needs the field swift"
type Storage struct {
	// Backend takes new images, and is file unless set. Older ones stay readable where rbd and swift say,
	// and on the volume until you delete its claim.
	// +kubebuilder:validation:Enum=file;rbd;swift
	// +optional
	Backend string `json:"backend,omitempty"`

	// File is the volume of the file back end.
	// +optional
	File FileStore `json:"file,omitzero"`

	// RBD is the Ceph pool of the rbd back end.
	// +optional
	RBD *commonv1.RBD `json:"rbd,omitempty"`

	// Swift is the login of the swift back end, which keeps images in the container `glance` of that user's project.
	// +optional
	Swift *commonv1.PasswordLogin `json:"swift,omitempty"`
}

// FileStore keeps images on a volume.
type FileStore struct {
	commonv1.Volume `json:",inline"`

	// AccessMode must be ReadWriteMany for several replicas, and cannot change once the volume exists.
	// The default is ReadWriteOnce.
	// +kubebuilder:validation:Enum=ReadWriteOnce;ReadWriteMany
	// +optional
	AccessMode corev1.PersistentVolumeAccessMode `json:"accessMode,omitempty"`
}
