// Package v1alpha1 holds the spec and status types that all c5c3 resources share.
//
// +kubebuilder:object:generate=true
// +groupName=common.c5c3.io
package v1alpha1

const (
	// PausedAnnotation set to "true" stops an operator from changing anything for a resource.
	PausedAnnotation = "c5c3.io/paused"
	// HeldAnnotation pauses a resource for the one that manages it, which also removes it. Its value says until when.
	HeldAnnotation = "c5c3.io/held-until"
	// ServesAfterAnnotation holds back a service's rollouts but not its Jobs. Its value names what the one that set it waits for.
	ServesAfterAnnotation = "c5c3.io/serves-after"
	// RotateAnnotation asks for one rotation each time its value changes.
	RotateAnnotation = "c5c3.io/rotate"
	// RunAnnotation asks for one run each time its value changes.
	RunAnnotation = "c5c3.io/run"
	// BackupAnnotation asks for one backup each time its value changes.
	BackupAnnotation = "c5c3.io/backup"
	// HypervisorLabel marks the nodes on which privileged agents may run.
	HypervisorLabel = "node-role.kubernetes.io/hypervisor"
)
