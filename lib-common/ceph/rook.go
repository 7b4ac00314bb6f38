package ceph

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
)

// +kubebuilder:rbac:groups=ceph.rook.io,resources=cephclients,verbs=get;list;watch
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch

const monitorsConfigMap = "rook-ceph-mon-endpoints"

// RookKind is one of Rook's kinds.
func RookKind(kind string) schema.GroupVersionKind {
	return schema.GroupVersionKind{Group: "ceph.rook.io", Version: "v1", Kind: kind}
}

// RookObject names one of Rook's objects.
func RookObject(kind, namespace, name string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(RookKind(kind))
	object.SetNamespace(namespace)
	object.SetName(name)
	return object
}

// ReadShared reads one of Rook's objects if it is open to the owner. Otherwise any tenant could have our operators fetch any key.
func ReadShared(ctx context.Context, p *engine.Pass, object *unstructured.Unstructured) error {
	name, ours := describe(object), p.Owner.GetNamespace()
	if err := p.Read(ctx, object); apierrors.IsNotFound(err) {
		return engine.Blocked("DependencyMissing", "%s does not exist: create it", name)
	} else if err != nil {
		return err
	}
	allowed := strings.FieldsFunc(object.GetAnnotations()[commonv1.AllowedNamespacesAnnotation], func(r rune) bool { return r == ',' || r == ' ' })
	if object.GetNamespace() != ours && !slices.Contains(allowed, ours) && !slices.Contains(allowed, "*") {
		return engine.Blocked("Forbidden", "%s is not open to namespace %s: have its owner list that in its annotation %s", name, ours, commonv1.AllowedNamespacesAnnotation)
	}
	return nil
}

// AwaitRook is done when Rook has acted on the current generation of a pool or a client.
func AwaitRook(object *unstructured.Unstructured) error {
	phase, _, _ := unstructured.NestedString(object.Object, "status", "phase")
	observed, _, _ := unstructured.NestedInt64(object.Object, "status", "observedGeneration")
	switch {
	case phase == "Failure":
		return engine.Waiting("ChildNotReady", "%s has failed: see its Events and the log of Rook's operator", describe(object))
	case phase != "Ready" || observed != object.GetGeneration():
		return engine.Waiting("ChildNotReady", "%s is not Ready", describe(object))
	}
	return nil
}

// ReadRookClient returns a CephClient's login, as a Secret would hold it. A new key or monitor wakes the owner.
func ReadRookClient(ctx context.Context, p *engine.Pass, namespace, name string) (map[string]string, error) {
	user := RookObject("CephClient", namespace, name)
	if err := ReadShared(ctx, p, user); err != nil {
		return nil, err
	}
	return RookLogin(ctx, p, user)
}

// RookLogin is ReadRookClient for a CephClient that the caller has read, and may use.
func RookLogin(ctx context.Context, p *engine.Pass, user *unstructured.Unstructured) (map[string]string, error) {
	namespace := user.GetNamespace()
	// Not its phase: a key that has worked goes on working while Rook is busy or down.
	secretName, _, _ := unstructured.NestedString(user.Object, "status", "info", "secretName")
	if secretName == "" {
		return nil, cmp.Or(AwaitRook(user), engine.Waiting("ChildNotReady", "%s names no Secret in its status", describe(user)))
	}

	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: secretName}}
	monitors := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: monitorsConfigMap}}
	for _, object := range []client.Object{secret, monitors} {
		if err := p.Read(ctx, object); apierrors.IsNotFound(err) {
			return nil, engine.Waiting("ChildNotReady", "Rook has not written %s in namespace %s", object.GetName(), namespace)
		} else if err != nil {
			return nil, err
		}
	}
	p.Conceal(string(secret.Data[SecretKey]))
	return map[string]string{
		UserKey: string(secret.Data[UserKey]), SecretKey: string(secret.Data[SecretKey]), MonitorsKey: withoutNames(monitors.Data["data"]),
	}, nil
}

// withoutNames turns Rook's a=host:port,b=host:port into a plain list.
func withoutNames(endpoints string) string {
	monitors := strings.Split(endpoints, ",")
	for i, monitor := range monitors {
		monitors[i] = monitor[strings.Index(monitor, "=")+1:]
	}
	return strings.Join(monitors, ",")
}

func describe(object *unstructured.Unstructured) string {
	return object.GetKind() + " " + object.GetNamespace() + "/" + object.GetName()
}
