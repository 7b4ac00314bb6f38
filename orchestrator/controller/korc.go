package controller

import (
	"context"
	"time"

	orcv1 "github.com/k-orc/openstack-resource-controller/v2/api/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// +kubebuilder:rbac:groups=openstack.k-orc.cloud,resources=applicationcredentials;endpoints;services;users;projects;roles;domains,verbs=get;list;watch;create;patch;delete

const (
	wokenAnnotation = "c5c3.io/woken"
	// korcWakePeriod is how long an object may wait for another before K-ORC is made to look again.
	korcWakePeriod = 15 * time.Second
)

// korcKinds lists each kind before those that it refers to.
var korcKinds = []schema.GroupVersionKind{
	korcKind("ApplicationCredential"), korcKind("Endpoint"), korcKind("Service"),
	korcKind("User"), korcKind("Project"), korcKind("Role"), korcKind("Domain"),
}

func korcKind(kind string) schema.GroupVersionKind { return orcv1.SchemeGroupVersion.WithKind(kind) }

// detach leaves a user or project in Keystone, where a later object finds it under the same ID.
func detach() *orcv1.ManagedOptions { return &orcv1.ManagedOptions{OnDelete: orcv1.OnDeleteDetach} }

func (c *cloud) korcRef(suffix string) orcv1.KubernetesNameRef {
	return orcv1.KubernetesNameRef(c.child(suffix))
}

// applyKORC applies one of K-ORC's objects, and returns its ID in Keystone once it is settled.
func (c *cloud) applyKORC(ctx context.Context, p *engine.Pass, object client.Object) (string, error) {
	if err := p.Apply(ctx, object); err != nil {
		return "", err
	}
	var view struct {
		Kind   string `json:"kind"`
		Status struct {
			ID string `json:"id"`
		} `json:"status"`
	}
	if err := steps.Convert(object, &view); err != nil {
		return "", err
	}

	name := "K-ORC " + view.Kind + " " + object.GetName()
	progress := steps.Condition(object, orcv1.ConditionProgressing)
	message := p.Redact(progress.Message)
	gaveUp := progress.Status == metav1.ConditionFalse && orcv1.IsConditionReasonTerminal(progress.Reason)
	// K-ORC can write a deleted object's status onto its successor, and then never takes that up.
	overlooked := progress.Status == metav1.ConditionFalse && view.Status.ID == "" && len(object.GetFinalizers()) == 0
	switch {
	// An endpoint's URL changes now and then, and nothing is lost with an endpoint that is made anew.
	case gaveUp && view.Status.ID != "" && view.Kind != "Endpoint":
		return "", engine.Blocked(progress.Reason, "%s: %s", name, message)
	case gaveUp || overlooked:
		if err := c.startOver(ctx, p, object, name); err != nil {
			return "", err
		}
		return "", engine.Waiting("Retrying", "%s failed, and is tried again: %s", name, message)
	case progress.Status == metav1.ConditionFalse && view.Status.ID != "" && steps.Condition(object, orcv1.ConditionAvailable).Status == metav1.ConditionTrue:
		return view.Status.ID, nil
	case progress.Reason == orcv1.ConditionReasonProgressing:
		if err := wake(ctx, p, object, progress.LastTransitionTime.Time); err != nil {
			return "", err
		}
	}
	return "", engine.Waiting("ChildNotReady", "%s: %s", name, message)
}

// wake changes a waiting object once in each period. K-ORC looks at it again only when what it waits for turns available,
// and misses that turn if the other object began with its predecessor's status.
func wake(ctx context.Context, p *engine.Pass, object client.Object, waitingSince time.Time) error {
	periods := max(time.Since(waitingSince), 0).Truncate(korcWakePeriod)
	due := waitingSince.Add(periods)
	p.RecheckAfter(time.Until(due.Add(korcWakePeriod)))
	if periods == 0 {
		return nil
	}
	content := &unstructured.Unstructured{}
	if err := steps.Convert(object, content); err != nil {
		return err
	}
	return setField(ctx, p, content, due.UTC().Format(time.RFC3339), "metadata", "annotations", wokenAnnotation)
}

// startOver deletes an object that K-ORC has given up, as it does after one dropped connection.
// The pause grows with the time that the cloud has been unready.
func (c *cloud) startOver(ctx context.Context, p *engine.Pass, object client.Object, name string) error {
	pause := 2 * time.Second
	if ready := meta.FindStatusCondition(c.Status.Conditions, commonv1.ConditionReady); ready != nil && ready.Status != metav1.ConditionTrue {
		pause = min(max(pause, time.Since(ready.LastTransitionTime.Time)/10), 2*time.Minute)
	}
	if left := time.Until(object.GetCreationTimestamp().Add(pause)); left > 0 {
		p.RecheckAfter(left)
		return nil
	}
	p.Event(corev1.EventTypeWarning, "Retrying", name+" has given up, and is created again")
	return p.Delete(ctx, object)
}
