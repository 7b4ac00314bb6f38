//go:build e2e

package suites

import "testing"

// TestStorage runs on docs/examples/ceph.yaml.
func TestStorage(t *testing.T) {
	runInTurn(t, []cloudTest{
		{"the back end reports its capacity", backendReportsCapacity},
		{"a volume carries its bytes to another VM and through a backup", volumeKeepsItsBytes},
		{"a backup service that starts beside a slow Ceph takes backups once it is ready", backupsOutwaitASlowCeph},
		{"disks, boot volumes and snapshots are clones", disksAreClones},
		{"only services set an image's location", onlyServicesSetLocations},
		{"an image is uploaded in large chunks", largeChunksAreUploaded},
		{"an import reaches the pod that staged it", importReachesItsStage},
		{"a second back end names its faults, and leaves its data when removed", secondBackend},
		{"locks are taken in Valkey", locksAreInValkey},
		{"an LVM back end reports its volume group", lvmReportsItsGroup},
	})
}
