package testenv

import (
	"context"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// Node is the cluster's first node, a hypervisor.
const Node = "node1"

// Image tags that change what becomes of a pod. With any other, a Job's pod succeeds and every other turns ready.
const (
	// TagUnpullable cannot be pulled.
	TagUnpullable = "unpullable"
	// TagUnpullableAfterJobs works for Jobs alone.
	TagUnpullableAfterJobs = "unpullable-after-jobs"
	// TagFailing makes a Job's pod exit 1, with its database login in its log.
	TagFailing = "failing"
	// TagSlow keeps a Job's pod running until it has the annotation FinishAnnotation.
	TagSlow = "slow"

	// FinishAnnotation ends a slow pod.
	FinishAnnotation = "testenv.c5c3.io/finish"
	// ExitAnnotation has a pod's container end, again and again, with that exit code.
	ExitAnnotation = "testenv.c5c3.io/exit-code"
)

// AddNode adds a hypervisor that is Ready.
func (c *Cluster) AddNode(name, address string) error {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{commonv1.HypervisorLabel: "", corev1.LabelHostname: name}}}
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
	node.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: address}}
	if err := c.Client.Create(c.ctx, node); err != nil {
		return err
	}
	node.Spec.Taints = nil // A new node is tainted as not ready.
	return c.Client.Update(c.ctx, node)
}

func (c *Cluster) startKubelet() error {
	mgr, err := manager.New(c.Config, ManagerOptions())
	if err != nil {
		return err
	}
	err = builder.ControllerManagedBy(mgr).For(&corev1.Pod{}).WithOptions(controller.Options{MaxConcurrentReconciles: 4}).
		Complete(reconcile.AsReconciler(mgr.GetClient(), kubelet{c.Client}))
	if err == nil {
		c.Run("node", mgr)
	}
	return err
}

// kubelet stands in for the scheduler too.
type kubelet struct{ client.Client }

func (k kubelet) Reconcile(ctx context.Context, pod *corev1.Pod) (_ reconcile.Result, err error) {
	switch {
	case !pod.DeletionTimestamp.IsZero():
		err = k.Delete(ctx, pod, client.GracePeriodSeconds(0), client.Preconditions{UID: &pod.UID})
	case pod.Spec.NodeName == "":
		err = k.SubResource("binding").Create(ctx, pod, &corev1.Binding{Target: corev1.ObjectReference{Name: nodeFor(pod)}})
	case pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed:
		if status := k.statusOf(ctx, pod); !equality.Semantic.DeepEqual(status, pod.Status) {
			pod.Status = status
			err = k.Status().Update(ctx, pod)
		}
	}
	return reconcile.Result{}, client.IgnoreNotFound(err)
}

// nodeFor follows the affinity with which a DaemonSet pins its pods.
func nodeFor(pod *corev1.Pod) string {
	if affinity := pod.Spec.Affinity; affinity != nil && affinity.NodeAffinity != nil && affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		for _, field := range affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms[0].MatchFields {
			return field.Values[0]
		}
	}
	return Node
}

func (k kubelet) statusOf(ctx context.Context, pod *corev1.Pod) corev1.PodStatus {
	main := pod.Spec.Containers[0]
	tag := main.Image[strings.LastIndex(main.Image, ":")+1:]
	isJob := pod.Spec.RestartPolicy == corev1.RestartPolicyNever

	status := corev1.PodStatus{Phase: corev1.PodRunning, QOSClass: pod.Status.QOSClass}
	container := corev1.ContainerStatus{Name: main.Name, Image: main.Image}
	switch code, err := strconv.ParseInt(pod.Annotations[ExitAnnotation], 10, 32); {
	case err == nil:
		container.State.Waiting = &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}
		container.LastTerminationState.Terminated = &corev1.ContainerStateTerminated{ExitCode: int32(code)}
	case tag == TagUnpullable || (tag == TagUnpullableAfterJobs && !isJob):
		status.Phase, container.State.Waiting = corev1.PodPending, &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff"}
	case isJob && tag == TagFailing:
		status.Phase = corev1.PodFailed
		container.State.Terminated = &corev1.ContainerStateTerminated{ExitCode: 1, Message: k.leakyLog(ctx, pod), FinishedAt: metav1.Now()}
	case isJob && (tag != TagSlow || metav1.HasAnnotation(pod.ObjectMeta, FinishAnnotation)):
		status.Phase, container.State.Terminated = corev1.PodSucceeded, &corev1.ContainerStateTerminated{}
	default:
		container.Ready, container.State.Running = true, &corev1.ContainerStateRunning{}
		status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: pod.CreationTimestamp}}
	}
	status.ContainerStatuses = []corev1.ContainerStatus{container}
	return status
}

// leakyLog quotes the pod's database login, as a careless traceback would.
func (k kubelet) leakyLog(ctx context.Context, pod *corev1.Pod) string {
	log := "the migration failed"
	for _, volume := range pod.Spec.Volumes {
		var secret corev1.Secret
		if volume.Secret != nil && k.Get(ctx, client.ObjectKey{Namespace: pod.Namespace, Name: volume.Secret.SecretName}, &secret) == nil {
			log = string(secret.Data["database.cnf"]) + log
		}
	}
	return log
}
