package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// Backup says where and when the cloud is backed up: its databases, OVN's northbound database, Glance's file store,
// and its keys and passwords. What is in Ceph, on LVM or on hypervisors is not part of it.
// +kubebuilder:validation:XValidation:rule="has(self.volume) != has(self.s3)",message="set exactly one of volume and s3"
type Backup struct {
	// Schedule is a cron expression, in UTC. Without it there are backups only on demand, and before an upgrade.
	// +kubebuilder:validation:MaxLength=255
	// +optional
	Schedule string `json:"schedule,omitempty"`

	// Volume keeps the backups on a PersistentVolume, whose reclaim policy is set to Retain.
	// +optional
	Volume *BackupVolume `json:"volume,omitempty"`

	// S3 keeps them in a bucket.
	// +optional
	S3 *S3 `json:"s3,omitempty"`

	// KeySecretRef holds the key that encrypts them, of which you keep a copy elsewhere. Unset, one is generated
	// in the operator's own namespace, in the Secret `<namespace>.<name>.backup-key`.
	// +optional
	KeySecretRef *commonv1.SecretKeyRef `json:"keySecretRef,omitempty"`

	// Keep says which backups stay.
	// +kubebuilder:default={}
	// +optional
	Keep Retention `json:"keep,omitzero"`

	// Image replaces the default image, `<operator's registry>/backup`.
	// +optional
	Image commonv1.Image `json:"image,omitzero"`

	commonv1.Pods `json:",inline"`
}

// BackupVolume is the claim `<name>-backups`. In a new namespace of the same name it gets its old volume back.
// +kubebuilder:validation:XValidation:rule="!has(self.claimName) || !(has(self.size) || has(self.storageClass))",message="claimName names an existing claim, so no other field may be set"
type BackupVolume struct {
	commonv1.Volume `json:",inline"`

	// ClaimName names a claim of your own to use instead.
	// +optional
	ClaimName commonv1.ObjectName `json:"claimName,omitempty"`
}

// S3 is a place in a bucket.
type S3 struct {
	// Endpoint is the service's address, such as https://s3.eu-central-1.amazonaws.com.
	Endpoint commonv1.URL `json:"endpoint"`

	// Bucket is created if it does not exist.
	// +kubebuilder:validation:Pattern=`^[a-z0-9][-.a-z0-9]{1,61}[a-z0-9]$`
	Bucket string `json:"bucket"`

	// Prefix starts each key. The default is `<namespace>/<name>`.
	// +kubebuilder:validation:MaxLength=255
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-_.A-Za-z0-9]*(/[A-Za-z0-9][-_.A-Za-z0-9]*)*$`
	// +optional
	Prefix string `json:"prefix,omitempty"`

	// Region is asked of the service unless set.
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-_.A-Za-z0-9]{0,62}$`
	// +optional
	Region string `json:"region,omitempty"`

	// SecretRef holds `accessKeyId`, `secretAccessKey` and, for a private CA, `ca.crt`.
	SecretRef commonv1.SecretRef `json:"secretRef"`
}

// Retention keeps each backup that any of its fields asks for.
type Retention struct {
	// Last is how many of the newest stay.
	// +kubebuilder:default=7
	// +kubebuilder:validation:Minimum=1
	// +optional
	Last int32 `json:"last,omitempty"`

	// Daily keeps the newest of each of this many days that have one.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Daily int32 `json:"daily,omitempty"`

	// Weekly does so for weeks.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Weekly int32 `json:"weekly,omitempty"`

	// Monthly does so for months.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Monthly int32 `json:"monthly,omitempty"`
}

// Restore fills a new cloud from the place in spec.backup. Once that is done it has no effect, and may stay.
type Restore struct {
	// Backup is a backup's ID, or its first eight digits.
	// +kubebuilder:default=latest
	// +kubebuilder:validation:Pattern=`^(latest|[0-9a-f]{8,64})$`
	// +optional
	Backup string `json:"backup,omitempty"`
}

// BackupStatus describes the backups.
type BackupStatus struct {
	// Last is the newest that this resource has made.
	// +optional
	Last *BackupEntry `json:"last,omitempty"`

	// Kept lists those that there were after it, up to 50, newest first.
	// +optional
	Kept []BackupEntry `json:"kept,omitempty"`

	// Next is when the schedule asks for another.
	// +optional
	Next *metav1.Time `json:"next,omitempty"`
}

// BackupEntry is one backup.
type BackupEntry struct {
	// ID is for spec.restore.backup.
	ID string `json:"id"`

	// Time is when it was made.
	Time metav1.Time `json:"time"`
}
