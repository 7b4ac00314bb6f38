package volumes

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
)

// recorder keeps the last manifest that was applied.
type recorder struct{ applied []byte }

func (r *recorder) Run(_ context.Context, c command.Command) (err error) {
	if c.Stdin != nil {
		r.applied, err = io.ReadAll(c.Stdin)
	}
	return err
}

func setUp(t *testing.T, node string, mode corev1.PersistentVolumeAccessMode) (Provisioner, *recorder, corev1.PersistentVolumeClaim) {
	cluster := &recorder{}
	return Provisioner{Kubectl: kubectl.Client{Runner: cluster}, Node: "node1", Dir: t.TempDir()}, cluster, corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{
			Name: "data", Namespace: "openstack", UID: "42",
			Annotations: map[string]string{provisionerAnnotation: Name, selectedNodeAnnotation: node},
		},
		Spec: corev1.PersistentVolumeClaimSpec{StorageClassName: new("lab"), AccessModes: []corev1.PersistentVolumeAccessMode{mode}},
	}
}

func TestVolumeIsWritableByAnyoneAndLastsUntilReleased(t *testing.T) {
	p, cluster, claim := setUp(t, "node1", corev1.ReadWriteOnce)
	require.NoError(t, p.provision(t.Context(), claim))

	var volume corev1.PersistentVolume
	require.NoError(t, json.Unmarshal(cluster.applied, &volume))
	assert.Equal(t, claim.UID, volume.Spec.ClaimRef.UID)
	dir := volume.Spec.HostPath.Path
	info, err := os.Stat(dir)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o777), info.Mode().Perm())

	volume.Status.Phase = corev1.VolumeBound
	require.NoError(t, p.reclaim(t.Context(), volume))
	assert.DirExists(t, dir)

	volume.Status.Phase = corev1.VolumeReleased
	volume.Spec.PersistentVolumeReclaimPolicy = corev1.PersistentVolumeReclaimRetain
	require.NoError(t, p.reclaim(t.Context(), volume))
	assert.DirExists(t, dir)

	volume.Spec.PersistentVolumeReclaimPolicy = corev1.PersistentVolumeReclaimDelete
	require.NoError(t, p.reclaim(t.Context(), volume))
	assert.NoDirExists(t, dir)
}

func TestSharedVolumeIsRefusedWithAnEvent(t *testing.T) {
	p, cluster, claim := setUp(t, "node1", corev1.ReadOnlyMany)
	require.NoError(t, p.provision(t.Context(), claim))

	var event corev1.Event
	require.NoError(t, json.Unmarshal(cluster.applied, &event))
	assert.Contains(t, event.Message, "not ReadOnlyMany")
	assert.NoDirExists(t, filepath.Join(p.Dir, "pvc-42"))
}

func TestAnotherNodesClaimIsLeftAlone(t *testing.T) {
	p, cluster, claim := setUp(t, "node2", corev1.ReadWriteOnce)
	require.NoError(t, p.provision(t.Context(), claim))
	assert.Empty(t, cluster.applied)
}
