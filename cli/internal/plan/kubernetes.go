package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/cli/internal/kube"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

var podKind = corev1.SchemeGroupVersion.WithKind("Pod")

// workload is what Deployments, StatefulSets, DaemonSets and Jobs have in common.
type workload struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Replicas *int64                         `json:"replicas"`
		Selector metav1.LabelSelector           `json:"selector"`
		Template corev1.PodTemplateSpec         `json:"template"`
		Claims   []corev1.PersistentVolumeClaim `json:"volumeClaimTemplates"`
	} `json:"spec"`
}

func workloadOf(object *unstructured.Unstructured) (w workload) {
	_ = steps.Convert(object, &w) // It was made from such a type.
	return w
}

func isWorkload(object *unstructured.Unstructured) bool {
	return object.GroupVersionKind().Group == steps.DeploymentKind.Group
}

func (w workload) revision() string { return w.Spec.Template.Annotations[steps.RevisionAnnotation] }

// settle does the work of Kubernetes and of other operators on each of our objects, as it goes when all goes well.
func (o *overlay) settle(ctx context.Context, settled map[key]*unstructured.Unstructured) (err error) {
	for _, object := range o.known(func(k key, object *unstructured.Unstructured) bool {
		return settled[k] != object && k.kind != podKind && object.GetLabels()[engine.OwnerKindLabel] != ""
	}) {
		k, changed := keyOf(object), object.DeepCopy()
		var failed error
		switch group := k.kind.Group; {
		case isWorkload(object):
			failed = o.rollOut(ctx, changed)
		case k.kind == steps.JobKind:
			failed = o.finish(changed)
		case k.kind == steps.ClaimKind && text(object, "spec", "volumeName") == "":
			changed.Object["spec"].(map[string]any)["volumeName"] = "planned"
			changed.Object["status"] = map[string]any{"phase": string(corev1.ClaimBound)}
		case slices.Contains([]string{kube.MariaDB.Group, kube.RabbitMQ.Group, kube.KORC.Group, kube.CertManager.Group, kube.Valkey.Group, kube.ExternalSecrets.Group}, group):
			failed = o.provide(ctx, changed)
		}
		if !errors.Is(failed, errNotYet) {
			o.put(changed)
			settled[k], err = o.objects[k], errors.Join(err, failed)
		}
	}
	return err
}

func text(object *unstructured.Unstructured, path ...string) string {
	value, _, _ := unstructured.NestedString(object.Object, path...)
	return value
}

func (o *overlay) rollOut(ctx context.Context, object *unstructured.Unstructured) error {
	w := workloadOf(object)
	nodes, err := o.nodesFor(ctx, object.GetKind(), w)
	if err != nil {
		return err
	}
	count := int64(len(nodes))
	object.Object["status"] = map[string]any{
		"observedGeneration": w.Generation, "replicas": count, "updatedReplicas": count, "availableReplicas": count, "readyReplicas": count,
		"desiredNumberScheduled": count, "currentNumberScheduled": count, "updatedNumberScheduled": count, "numberAvailable": count,
	}
	pods, err := o.matching(ctx, podKind, w.Namespace, labels.SelectorFromSet(w.Spec.Selector.MatchLabels))
	if err != nil {
		return err
	}
	for _, pod := range pods {
		o.objects[keyOf(pod)] = nil
	}
	for i, node := range nodes {
		status := corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}}
		name := fmt.Sprintf("%s-%d", w.Name, i)
		err = errors.Join(err, o.addPod(object, name, node, w.Spec.Template, status), o.addClaims(ctx, w, name))
	}
	return err
}

func (o *overlay) addClaims(ctx context.Context, w workload, pod string) error {
	for _, claim := range w.Spec.Claims {
		claim.Namespace, claim.Name, claim.Labels = w.Namespace, claim.Name+"-"+pod, labels.Merge(claim.Labels, w.Spec.Selector.MatchLabels)
		existing, err := o.find(ctx, key{steps.ClaimKind, client.ObjectKeyFromObject(&claim)})
		if existing == nil && err == nil {
			err = o.add(&claim)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// nodesFor has an entry for each pod. Only a DaemonSet's node matters.
func (o *overlay) nodesFor(ctx context.Context, kind string, w workload) (names []string, err error) {
	if kind != steps.DaemonSetKind.Kind {
		return make([]string, ptr.Deref(w.Spec.Replicas, 1)), nil
	}
	var nodes corev1.NodeList
	err = o.List(ctx, &nodes)
	wanted := nodeaffinity.GetRequiredNodeAffinity(&corev1.Pod{Spec: w.Spec.Template.Spec})
	for i := range nodes.Items {
		if fits, _ := wanted.Match(&nodes.Items[i]); fits {
			names = append(names, nodes.Items[i].Name)
		}
	}
	return names, err
}

func (o *overlay) finish(job *unstructured.Unstructured) error {
	if steps.Condition(job, string(batchv1.JobComplete)).Status == metav1.ConditionTrue {
		return nil
	}
	job.Object["status"] = map[string]any{"succeeded": int64(1), "conditions": []any{condition(job, string(batchv1.JobComplete), true)}}
	template := workloadOf(job).Spec.Template
	metav1.SetMetaDataLabel(&template.ObjectMeta, batchv1.ControllerUidLabel, string(job.GetUID()))
	// Of all the Jobs, only a backup's has its last words read.
	end := &corev1.ContainerStateTerminated{FinishedAt: metav1.Now(), Message: fmt.Sprintf(`{"kept": [{"id": "planned", "time": %q}]}`, time.Now().Format(time.RFC3339))}
	return o.addPod(job, job.GetName(), "", template, corev1.PodStatus{
		Phase: corev1.PodSucceeded, ContainerStatuses: []corev1.ContainerStatus{{State: corev1.ContainerState{Terminated: end}}},
	})
}

func (o *overlay) addPod(owner *unstructured.Unstructured, name, node string, template corev1.PodTemplateSpec, status corev1.PodStatus) error {
	pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec, Status: status}
	pod.Namespace, pod.Name, pod.Spec.NodeName = owner.GetNamespace(), name, node
	pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, owner.GroupVersionKind())}
	return o.add(pod)
}

// add stores what is not an operator's work, and so no part of the plan.
func (o *overlay) add(object runtime.Object) error {
	converted, err := o.generic(object)
	if err == nil {
		converted.SetUID(uuid.NewUUID())
		o.put(converted)
	}
	return err
}
