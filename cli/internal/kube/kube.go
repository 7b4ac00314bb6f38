// Package kube finds a cloud's objects, and its operators, in a cluster.
package kube

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/cli/internal/redact"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/suggest"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// ControlPlaneKind is the kind of a cloud.
var ControlPlaneKind = c5c3v1.GroupVersion.WithKind("ControlPlane")

// Cluster is a connection, and the namespace that the user has chosen.
type Cluster struct {
	client.Client
	Config    *rest.Config
	Typed     kubernetes.Interface
	Namespace string
}

// Connect sends no request.
func Connect(config *rest.Config, namespace string) (*Cluster, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1 // Requests are few at a time, and the server has limits of its own.
	scheme := runtime.NewScheme()
	typed, err := kubernetes.NewForConfig(config)
	if err := errors.Join(err, clientgoscheme.AddToScheme(scheme), c5c3v1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	generic, err := client.New(config, client.Options{Scheme: scheme, FieldOwner: "c5c3ctl"})
	return &Cluster{generic, config, typed, namespace}, err
}

// Namespaces are the cloud's own, and that of its agents.
func (c *Cluster) Namespaces() []string { return []string{c.Namespace, c.Namespace + "-agents"} }

// All lists a kind's objects. A kind that is not installed has none.
func (c *Cluster) All(ctx context.Context, kind schema.GroupVersionKind, opts ...client.ListOption) ([]unstructured.Unstructured, error) {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	if err := c.List(ctx, list, opts...); err != nil && !meta.IsNoMatchError(err) && !apierrors.IsNotFound(err) {
		return nil, err
	}
	return list.Items, nil
}

// Has reports whether a kind is installed.
func (c *Cluster) Has(kind schema.GroupKind) (bool, error) {
	_, err := c.RESTMapper().RESTMapping(kind)
	if meta.IsNoMatchError(err) {
		return false, nil
	}
	return err == nil, err
}

// Find returns the named resource of a kind, or without a name the namespace's only one.
func (c *Cluster) Find(ctx context.Context, kind schema.GroupVersionKind, name string) (*unstructured.Unstructured, error) {
	if installed, err := c.Has(kind.GroupKind()); err != nil {
		return nil, err
	} else if !installed {
		return nil, fmt.Errorf("the cluster has no kind %s: see c5c3ctl doctor", kind.Kind)
	}
	all, err := c.All(ctx, kind, client.InNamespace(c.Namespace))
	if err != nil {
		return nil, err
	}
	var names []string
	for i := range all {
		if names = append(names, all[i].GetName()); names[i] == name || (name == "" && len(all) == 1) {
			return &all[i], nil
		}
	}
	switch {
	case len(all) == 0:
		return nil, fmt.Errorf("the namespace %s has no %s%s", c.Namespace, kind.Kind, c.elsewhere(ctx, kind))
	case name == "":
		return nil, fmt.Errorf("the namespace %s has several of the kind %s: name one of %s", c.Namespace, kind.Kind, strings.Join(names, ", "))
	}
	return nil, fmt.Errorf("the namespace %s has no %s %s, but %s", c.Namespace, kind.Kind, name, strings.Join(names, ", "))
}

func (c *Cluster) elsewhere(ctx context.Context, kind schema.GroupVersionKind) string {
	others, _ := c.All(ctx, kind, client.Limit(1)) // The user may not be allowed to look.
	if len(others) == 0 {
		return ""
	}
	return suggest.Hint("-n " + others[0].GetNamespace())
}

// Cloud is Find for a ControlPlane.
func (c *Cluster) Cloud(ctx context.Context, name string) (*c5c3v1.ControlPlane, error) {
	found, err := c.Find(ctx, ControlPlaneKind, name)
	if err != nil {
		return nil, err
	}
	plane := &c5c3v1.ControlPlane{}
	return plane, runtime.DefaultUnstructuredConverter.FromUnstructured(found.Object, plane)
}

// OwnedBy selects a resource's children.
func OwnedBy(kind string, owner client.Object) client.MatchingLabels {
	return client.MatchingLabels{engine.OwnerKindLabel: kind, engine.OwnerNamespaceLabel: owner.GetNamespace(), engine.OwnerNameLabel: owner.GetName()}
}

// Services lists a ControlPlane's service resources, each after those that it needs.
func (c *Cluster) Services(ctx context.Context, plane client.Object) (resources []*unstructured.Unstructured, err error) {
	for _, service := range catalog.All() {
		found, err := c.All(ctx, service.GroupVersionKind(), client.InNamespace(plane.GetNamespace()), OwnedBy(ControlPlaneKind.Kind, plane))
		if err != nil {
			return nil, err
		}
		for i := range found {
			resources = append(resources, &found[i])
		}
	}
	return resources, nil
}

// Secrets lists those of the cloud's namespaces, and returns a redactor that has learnt the ones that could be read.
func (c *Cluster) Secrets(ctx context.Context) (all []corev1.Secret, redactor *redact.Redactor, err error) {
	redactor = &redact.Redactor{}
	for _, namespace := range c.Namespaces() {
		var secrets corev1.SecretList
		err = errors.Join(err, c.List(ctx, &secrets, client.InNamespace(namespace)))
		all = append(all, secrets.Items...)
	}
	for i := range all {
		redactor.LearnSecret(&all[i])
	}
	return all, redactor, err
}

// Log returns the last lines of a container, or of its run before this one.
func (c *Cluster) Log(ctx context.Context, pod *corev1.Pod, container string, previous bool, lines int64) (string, error) {
	options := &corev1.PodLogOptions{Container: container, Previous: previous, TailLines: &lines}
	text, err := c.Typed.CoreV1().Pods(pod.Namespace).GetLogs(pod.Name, options).DoRaw(ctx)
	return string(text), err
}
