package controller

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
)

const (
	// lifetime is the most that Gardener grants by default. It may grant less.
	lifetime = 24 * time.Hour

	renewAnnotation, expiresAnnotation = "c5c3.io/renew-after", "c5c3.io/expires"
)

var shoots = schema.GroupVersionResource{Group: "core.gardener.cloud", Version: "v1beta1", Resource: "shoots"}

// grant is the status of an AdminKubeconfigRequest.
type grant struct {
	Kubeconfig []byte      `json:"kubeconfig"`
	Expires    metav1.Time `json:"expirationTimestamp"`
}

// renewKubeconfig renews early, so that Gardener may be down for most of a kubeconfig's life.
func (d *delivery) renewKubeconfig(ctx context.Context, p *engine.Pass) error {
	current, err := d.stored(ctx, p)
	if err != nil {
		return err
	}
	if current == nil || len(current.Data[kubeconfigKey]) == 0 || time.Now().After(timeOf(current, renewAnnotation)) {
		granted, err := d.requestKubeconfig(ctx, p)
		if err != nil {
			return err
		}
		err = d.store(ctx, p, map[string]string{kubeconfigKey: string(granted.Kubeconfig)}, map[string]string{
			renewAnnotation:   time.Now().Add(time.Until(granted.Expires.Time) / 3).UTC().Format(time.RFC3339),
			expiresAnnotation: granted.Expires.UTC().Format(time.RFC3339),
		})
		if err != nil {
			return err
		}
		current = d.login
	}
	d.Status.Expires = &metav1.Time{Time: timeOf(current, expiresAnnotation)}
	p.RecheckAfter(time.Until(timeOf(current, renewAnnotation)))
	return nil
}

// timeOf is long past for an annotation that someone has removed or damaged.
func timeOf(object metav1.Object, annotation string) time.Time {
	parsed, _ := time.Parse(time.RFC3339, object.GetAnnotations()[annotation])
	return parsed
}

func (d *delivery) requestKubeconfig(ctx context.Context, p *engine.Pass) (grant, error) {
	shoot := d.Spec.Shoot
	garden, err := readKubeconfig(ctx, p, "spec.shoot", shoot)
	if err != nil {
		return grant{}, err
	}
	api, err := dynamic.NewForConfig(garden.Config())
	if err != nil {
		return grant{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*probe.Timeout)
	defer cancel()
	answer, err := api.Resource(shoots).Namespace(string(shoot.Namespace)).Create(ctx, &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "authentication.gardener.cloud/v1alpha1", "kind": "AdminKubeconfigRequest",
		"metadata": map[string]any{"name": string(shoot.Name)}, "spec": map[string]any{"expirationSeconds": int64(lifetime.Seconds())},
	}}, metav1.CreateOptions{}, "adminkubeconfig")
	if err != nil {
		return grant{}, fmt.Errorf("asking Gardener for a kubeconfig of Shoot %s/%s: %w", shoot.Namespace, shoot.Name, probe.Steady(err))
	}

	var request struct {
		Status grant `json:"status"`
	}
	if err := steps.Convert(answer, &request); err != nil {
		return grant{}, err
	}
	// The one that is stored may still work, so nothing less replaces it.
	if _, err := engine.ParseKubeconfig(request.Status.Kubeconfig); err != nil {
		return grant{}, fmt.Errorf("what Gardener gave for Shoot %s %w", shoot.Name, err)
	} else if time.Until(request.Status.Expires.Time) <= 0 {
		return grant{}, fmt.Errorf("the kubeconfig that Gardener gave for Shoot %s has expired already: check the clocks", shoot.Name)
	}
	return request.Status, nil
}
