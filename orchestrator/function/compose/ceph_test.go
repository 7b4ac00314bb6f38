package compose

import (
	"testing"

	cloudv1 "github.com/c5c3/c5c3/orchestrator/function/api/cloud/v1alpha1"
)

func TestAWorseClusterChangesOnlyTheState(t *testing.T) {
	described := withWorstState(nil, "client", "Ready")
	described.SecretRef = "ceph-first"
	for _, state := range []string{"Degraded", "Creating"} {
		described = withWorstState(described, "client", state)
	}
	if want := (cloudv1.CephResource{Name: "client", Status: "Degraded", SecretRef: "ceph-first"}); *described != want {
		t.Errorf("got %+v, want %+v", *described, want)
	}
}
