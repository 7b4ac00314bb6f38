// Package volumes serves the lab's StorageClass with directories on a node.
package volumes

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/e2e/internal/kubectl"
)

// Name is the provisioner that a StorageClass names to be served by this package.
const Name = "lab.c5c3.io/host-path"

const (
	provisionerAnnotation   = "volume.kubernetes.io/storage-provisioner"
	selectedNodeAnnotation  = "volume.kubernetes.io/selected-node"
	provisionedByAnnotation = "pv.kubernetes.io/provisioned-by"
)

// Provisioner makes and removes the volumes of one node.
type Provisioner struct {
	Kubectl kubectl.Client
	Node    string
	// Dir holds one directory for each volume.
	Dir string
}

// Run serves claims until the context ends.
func (p Provisioner) Run(ctx context.Context) {
	var watches sync.WaitGroup
	watches.Go(func() { keepWatching(ctx, p.Kubectl, p.provision, "persistentvolumeclaims", "--all-namespaces") })
	watches.Go(func() { keepWatching(ctx, p.Kubectl, p.reclaim, "persistentvolumes") })
	watches.Wait()
}

// keepWatching retries a failure by starting over, since a new watch lists every object again.
func keepWatching[T any](ctx context.Context, c kubectl.Client, handle func(context.Context, T) error, args ...string) {
	for ctx.Err() == nil {
		log.Print("volumes: ", kubectl.Watch(ctx, c, func(object T) error { return handle(ctx, object) }, args...))
		time.Sleep(2 * time.Second)
	}
}

func (p Provisioner) provision(ctx context.Context, claim corev1.PersistentVolumeClaim) error {
	if claim.Spec.VolumeName != "" || claim.DeletionTimestamp != nil ||
		claim.Annotations[provisionerAnnotation] != Name || claim.Annotations[selectedNodeAnnotation] != p.Node {
		return nil
	}
	if err := checkSupported(claim.Spec); err != nil {
		// One claim in a terminating namespace, which takes no Events, must not hold up the others.
		if err := p.apply(ctx, refusal(claim, err)); err != nil {
			log.Print("volumes: ", err)
		}
		return nil
	}
	volume := p.volumeFor(claim)
	if err := os.MkdirAll(volume.Spec.HostPath.Path, 0o755); err != nil {
		return err
	}
	// The kubelet applies no fsGroup to a host path, and pods run under any UID.
	if err := os.Chmod(volume.Spec.HostPath.Path, 0o777); err != nil {
		return err
	}
	return p.apply(ctx, volume)
}

func (p Provisioner) reclaim(ctx context.Context, volume corev1.PersistentVolume) error {
	dir := filepath.Join(p.Dir, volume.Name)
	if volume.Annotations[provisionedByAnnotation] != Name || volume.Annotations[selectedNodeAnnotation] != p.Node ||
		volume.Status.Phase != corev1.VolumeReleased || volume.Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimDelete {
		return nil
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	_, err := p.Kubectl.Output(ctx, "delete", "persistentvolume", volume.Name, "--ignore-not-found", "--wait=false")
	return err
}

func (p Provisioner) apply(ctx context.Context, object any) error {
	manifest, err := json.Marshal(object)
	if err != nil {
		return err
	}
	return p.Kubectl.Apply(ctx, manifest)
}

func checkSupported(spec corev1.PersistentVolumeClaimSpec) error {
	for _, mode := range spec.AccessModes {
		// A volume keeps all its pods on one node, where they can share it.
		if mode != corev1.ReadWriteOnce && mode != corev1.ReadWriteMany {
			return fmt.Errorf("the lab's volumes are ReadWriteOnce or ReadWriteMany, not %s", mode)
		}
	}
	if spec.VolumeMode != nil && *spec.VolumeMode == corev1.PersistentVolumeBlock {
		return errors.New("the lab's volumes are directories, not block devices")
	}
	if spec.DataSourceRef != nil {
		return errors.New("the lab's volumes start empty, and cannot have a data source")
	}
	return nil
}

func (p Provisioner) volumeFor(claim corev1.PersistentVolumeClaim) corev1.PersistentVolume {
	name := "pvc-" + string(claim.UID)
	return corev1.PersistentVolume{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "PersistentVolume"},
		ObjectMeta: metav1.ObjectMeta{
			Name:        name,
			Annotations: map[string]string{provisionedByAnnotation: Name, selectedNodeAnnotation: p.Node},
		},
		Spec: corev1.PersistentVolumeSpec{
			AccessModes:                   claim.Spec.AccessModes,
			Capacity:                      claim.Spec.Resources.Requests,
			ClaimRef:                      new(referenceTo(claim)),
			StorageClassName:              *claim.Spec.StorageClassName,
			PersistentVolumeReclaimPolicy: corev1.PersistentVolumeReclaimDelete,
			PersistentVolumeSource: corev1.PersistentVolumeSource{
				HostPath: &corev1.HostPathVolumeSource{Path: filepath.Join(p.Dir, name)},
			},
			NodeAffinity: &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{
				NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{
					{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: []string{p.Node}},
				}}},
			}},
		},
	}
}

func refusal(claim corev1.PersistentVolumeClaim, cause error) corev1.Event {
	return corev1.Event{
		TypeMeta:       metav1.TypeMeta{APIVersion: "v1", Kind: "Event"},
		ObjectMeta:     metav1.ObjectMeta{Namespace: claim.Namespace, Name: "refused-" + string(claim.UID)},
		InvolvedObject: referenceTo(claim),
		Type:           corev1.EventTypeWarning,
		Reason:         "ProvisioningFailed",
		Message:        cause.Error(),
		Source:         corev1.EventSource{Component: Name},
		LastTimestamp:  metav1.Now(),
	}
}

func referenceTo(claim corev1.PersistentVolumeClaim) corev1.ObjectReference {
	return corev1.ObjectReference{
		APIVersion: "v1", Kind: "PersistentVolumeClaim", Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID,
	}
}
