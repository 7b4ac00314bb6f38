// Package pools reads HypervisorPools, and enters their clusters.
package pools

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// ReasonMissing is the reason for a HypervisorPool that does not exist.
const ReasonMissing = "NoSuchPool"

var poolKind = schema.GroupVersionKind{Group: "c5c3.io", Version: "v1alpha1", Kind: "HypervisorPool"}

// Pool is a HypervisorPool, whose Go type only the orchestrator has. Its errors go after the pool's name.
type Pool struct {
	Spec   commonv1.HypervisorPoolSpec `json:"spec"`
	Status struct {
		ClaimedBy string `json:"claimedBy"`
	} `json:"status"`
	Object *unstructured.Unstructured `json:"-"`
}

// Read reads a pool, whoever may use it.
func Read(ctx context.Context, p *engine.Pass, name commonv1.PoolName) (pool Pool, err error) {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(poolKind)
	object.SetName(string(name))
	if err = p.Read(ctx, object); apierrors.IsNotFound(err) {
		return pool, engine.Blocked(ReasonMissing, "there is no HypervisorPool of that name: have the cluster's administrator create it")
	} else if err == nil {
		err = steps.Convert(object, &pool)
	}
	pool.Object = object
	return pool, err
}

// Admit refuses a namespace that the pool does not list.
func (pool Pool) Admit(namespace string) error {
	if !slices.Contains(pool.Spec.Namespaces, commonv1.NamespaceName(namespace)) {
		return engine.Blocked("PoolRefused", "it does not allow namespace %s: have the cluster's administrator add that to the HypervisorPool's spec.namespaces", namespace)
	}
	return nil
}

// Enter returns the pass in the pool's cluster.
func (pool Pool) Enter(ctx context.Context, p *engine.Pass) (*engine.Pass, error) {
	const invalid = "KubeconfigInvalid"
	ref := pool.Spec.KubeconfigSecretRef
	name := "Secret " + string(ref.Namespace) + "/" + string(ref.Name)
	if slices.Contains(pool.Spec.Namespaces, ref.Namespace) {
		return nil, engine.Blocked(invalid, "its kubeconfig is in %s, where a cloud's owner can read it: move it to the operators' namespace", name)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: string(ref.Namespace), Name: string(ref.Name)}}
	switch err := p.Read(ctx, secret); {
	case apierrors.IsNotFound(err):
		return nil, engine.Blocked(steps.ReasonSecretMissing, "%s, with its kubeconfig, does not exist: create it", name)
	case apierrors.IsForbidden(err):
		p.RecheckAfter(probe.WhileHealthy)
		return nil, engine.Blocked("Forbidden", "the operator may not read %s: add that namespace to the chart's namespaces", name)
	case err != nil:
		return nil, err
	case len(secret.Data[ref.Key]) == 0:
		return nil, engine.Blocked("SecretKeyMissing", "%s has no value for the key %q: add it", name, ref.Key)
	}
	kubeconfig, err := engine.ParseKubeconfig(secret.Data[ref.Key])
	if err != nil {
		return nil, engine.Blocked(invalid, "the key %q of %s %v", ref.Key, name, err)
	}
	there, err := p.In(ctx, kubeconfig)
	if err != nil {
		return nil, err
	}
	// Each side would prune the other's children.
	twin := &metav1.PartialObjectMetadata{}
	twin.SetGroupVersionKind(steps.SecretKind)
	if err := there.Client().Get(ctx, client.ObjectKeyFromObject(secret), twin); client.IgnoreNotFound(err) != nil {
		p.RecheckAfter(probe.WhileWaiting)
		return nil, engine.Waiting(engine.ReasonUnreachable, "its cluster cannot be used: %v", probe.Steady(err))
	} else if twin.UID == secret.UID {
		return nil, engine.Blocked(invalid, "%s leads to the operators' own cluster, whose hypervisors are local nodes and no pool", name)
	}
	return there, nil
}
