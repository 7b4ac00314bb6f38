package service

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// StoreDir is where a Store has its volume.
const StoreDir = "/data"

// Store is a server of another project, in one pod with a volume. It gets none of the service's own files.
type Store struct {
	// Name is that of the component and of its image, and Tag the image's default.
	Name, Tag string
	Spec      commonv1.Store
	// Service is the name of the one in front of Port.
	Service string
	Port    int32
	Command []string
	Files   map[string]string
}

// StoreStep is the step, for Prepare, that finds or runs a service's store.
func StoreStep(run func(context.Context, *engine.Pass) error) engine.Step {
	return engine.Step{Name: "store", Condition: "StoreReady", After: []string{KeysStep, CertificateStep, steps.DependenciesStep}, Run: run}
}

// RunStore rolls the server out. While TLS is on, it has the service's certificate.
func (plan *Plan) RunStore(ctx context.Context, p *engine.Pass, store Store) error {
	pod := plan.Component(store.Name)
	claim := workload.Claim(pod.Namespace, pod.ObjectMeta().Name, store.Spec.Volume, corev1.ReadWriteOnce)
	if err := engine.MostUrgent(p.Apply(ctx, pod.Service(store.Service, store.Port, store.Port)), steps.ApplyClaim(ctx, p, claim)); err != nil {
		return err
	}
	server := workload.Checked("", workload.TCPCheck(store.Port), store.Command...)
	server.ReadinessProbe = nil // No other pod could take its requests, and it logs each check as a failed handshake.

	pod.Image, pod.Pods, pod.Exclusive = store.Spec.Image.WithDefaults(plan.Settings.Repository(store.Name), store.Tag), store.Spec.Pods, true
	pod.Containers, pod.Mounts = []corev1.Container{server}, []workload.Mount{workload.ClaimMount("data", StoreDir, claim.Name)}
	if plan.Spec.TLS.On() {
		pod.Mounts = append(pod.Mounts, plan.tlsMount())
	}
	if err := steps.MountFiles(ctx, p, &pod, workload.FilesDir, store.Files); err != nil {
		return err
	}
	return steps.Deploy(ctx, p, pod, commonv1.Workload{})
}
