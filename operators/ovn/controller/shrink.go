package controller

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=patch

const (
	// leaveAnnotation asks a member to leave. Once it has, its container ends with leftExitCode each time it starts.
	leaveAnnotation = "c5c3.io/leave"
	leftExitCode    = 64
)

// leaveMount shows a member that annotation.
func leaveMount() workload.Mount {
	file := corev1.DownwardAPIVolumeFile{Path: "leave", FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.annotations['" + leaveAnnotation + "']"}}
	return workload.Mount{
		VolumeMount: corev1.VolumeMount{Name: "pod", MountPath: "/etc/c5c3-pod", ReadOnly: true},
		Source:      corev1.VolumeSource{DownwardAPI: &corev1.DownwardAPIVolumeSource{Items: []corev1.DownwardAPIVolumeFile{file}}},
	}
}

func (d database) podName(ordinal int32) string {
	return fmt.Sprintf("%s-%d", d.component().ObjectMeta().Name, ordinal)
}

func (d database) claim(ordinal int32) *corev1.PersistentVolumeClaim {
	return workload.Claim(d.cluster.Namespace, dataVolume+"-"+d.podName(ordinal), d.spec.Storage, corev1.ReadWriteOnce)
}

func hasLeft(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.ContainerStatuses, func(container corev1.ContainerStatus) bool {
		end := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated)
		return end != nil && end.ExitCode == leftExitCode
	})
}

// shrink returns how many members the StatefulSet is to have now, and what it waits for. They go one at a time, the last first,
// and each only once it has left the cluster: one that merely stopped would still count for the quorum.
func (d database) shrink(ctx context.Context, p *engine.Pass, live *appsv1.StatefulSet) (int32, error) {
	have := *live.Spec.Replicas
	pods, err := engine.ChildrenOf[corev1.Pod](ctx, p, d.component().Selector())
	if err != nil {
		return have, err
	}
	var last *corev1.Pod
	ready := int32(0)
	for _, pod := range pods {
		switch {
		case hasLeft(pod):
			return d.discard(ctx, p, pod, have)
		case pod.Name == d.podName(have-1):
			last = pod
		case steps.IsReady(pod):
			ready++
		}
	}

	asked := last != nil && metav1.HasAnnotation(last.ObjectMeta, leaveAnnotation)
	switch {
	case have <= d.spec.Replicas && !asked:
		return d.spec.Replicas, nil
	case !asked && (last == nil || ready < have-1):
		return have, engine.Waiting("Shrinking", "StatefulSet %s shrinks once the members that stay are ready", live.Name)
	case !asked:
		patch := client.MergeFrom(last.DeepCopy())
		metav1.SetMetaDataAnnotation(&last.ObjectMeta, leaveAnnotation, "true")
		err = p.Client().Patch(ctx, last, patch)
	}
	return have, cmp.Or(err, engine.Waiting("Shrinking", "pod %s is leaving its cluster", last.Name))
}

// discard deletes the volume of a member that has left, which could never join again.
func (d database) discard(ctx context.Context, p *engine.Pass, pod *corev1.Pod, have int32) (int32, error) {
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: dataVolume + "-" + pod.Name}}
	err := p.Get(ctx, claim)
	if err == nil {
		err = p.Delete(ctx, claim)
	}
	if err = client.IgnoreNotFound(err); err == nil && pod.Name == d.podName(have-1) {
		have--
	} else if err == nil {
		err = p.Delete(ctx, pod) // The cluster has grown again meanwhile.
	}
	return have, cmp.Or(err, engine.Waiting("Shrinking", "pod %s has left its cluster, and is being removed", pod.Name))
}
