// Package controller reconciles SecretDelivery resources.
package controller

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/steps"
	courierv1 "github.com/c5c3/c5c3/operators/courier/api/v1alpha1"
)

// +kubebuilder:rbac:groups=courier.c5c3.io,resources=secretdeliveries,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=courier.c5c3.io,resources=secretdeliveries/status,verbs=patch
// +kubebuilder:rbac:groups=courier.c5c3.io,resources=secretdeliveries/finalizers,verbs=update

const kubeconfigKey = "kubeconfig"

// Operator returns the courier operator.
func Operator() operator.Operator {
	return operator.For("courier-operator", courierv1.AddToScheme, func(operator.Settings) engine.Controller[*courierv1.SecretDelivery] {
		return engine.Controller[*courierv1.SecretDelivery]{Steps: stepsOf, Teardown: teardownOf}
	})
}

type delivery struct {
	*courierv1.SecretDelivery
	// login is the Secret in the resource's own namespace.
	login *corev1.Secret
}

func stepsOf(resource *courierv1.SecretDelivery) ([]engine.Step, error) {
	d := &delivery{SecretDelivery: resource}
	fetch := d.renewKubeconfig
	if d.Spec.CephClient != nil {
		fetch = d.followCephClient
	}
	list := []engine.Step{{Name: "fetch", Condition: "Fetched", Run: fetch}}
	if d.Spec.CopyTo != nil {
		// Not after the fetch: a lost copy comes back while the source is down.
		list = append(list, engine.Step{Name: "copy", Condition: "Copied", Run: d.applyCopy})
	}
	return list, nil
}

func teardownOf(resource *courierv1.SecretDelivery) []engine.Step {
	if resource.Spec.CopyTo == nil {
		return nil
	}
	return []engine.Step{{Name: "remove-copy", Run: func(ctx context.Context, p *engine.Pass) error {
		there, err := enter(ctx, p, "spec.copyTo", resource.Spec.CopyTo)
		if err == nil {
			return there.DeleteChildren(ctx, steps.SecretKind, func(client.Object) bool { return true })
		} else if engine.OutcomeOf(err).Reason == steps.ReasonSecretMissing {
			return nil // That cluster has been given up.
		}
		return err
	}}}
}

func (d *delivery) followCephClient(ctx context.Context, p *engine.Pass) error {
	ref := d.Spec.CephClient
	there, err := enter(ctx, p, "spec.cephClient", ref)
	if err != nil {
		return err
	}
	user := ceph.RookObject("CephClient", string(ref.Namespace), string(ref.Name))
	if err := there.Read(ctx, user); apierrors.IsNotFound(err) {
		return engine.Waiting("ChildNotReady", "CephClient %s/%s does not exist", ref.Namespace, ref.Name)
	} else if err != nil {
		return err
	}
	data, err := ceph.RookLogin(ctx, there, user)
	if err != nil {
		return err
	}
	login, err := ceph.LoginOf("the login of CephClient "+user.GetName(), data)
	if err != nil {
		return err
	}
	return d.store(ctx, p, login.Data(), nil)
}

func (d *delivery) store(ctx context.Context, p *engine.Pass, data, annotations map[string]string) error {
	secret := steps.NamedSecret(p, d.Name)
	secret.Annotations, secret.Data = annotations, steps.Bytes(data)
	if err := p.Apply(ctx, secret); err != nil {
		return err
	}
	d.login = secret
	return nil
}

// stored returns nil before the first fetch.
func (d *delivery) stored(ctx context.Context, p *engine.Pass) (*corev1.Secret, error) {
	if d.login != nil {
		return d.login, nil
	}
	secret := steps.NamedSecret(p, d.Name)
	if err := p.Get(ctx, secret); err != nil || !metav1.IsControlledBy(secret, d.SecretDelivery) {
		return nil, client.IgnoreNotFound(err)
	}
	return secret, nil
}

func (d *delivery) applyCopy(ctx context.Context, p *engine.Pass) error {
	login, err := d.stored(ctx, p)
	if err != nil {
		return err
	} else if login == nil {
		return engine.Unknown("Pending", "nothing has been fetched")
	}
	target := d.Spec.CopyTo
	there, err := enter(ctx, p, "spec.copyTo", target)
	if err != nil {
		return err
	}
	return there.Apply(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: string(target.Namespace), Name: string(target.Name)}, Data: login.Data})
}

func readKubeconfig(ctx context.Context, p *engine.Pass, field string, ref *courierv1.RemoteRef) (engine.Kubeconfig, error) {
	data, err := steps.ReadSecret(ctx, p, field+".kubeconfigSecretRef", ref.KubeconfigSecretRef.Name, kubeconfigKey)
	if err != nil {
		return engine.Kubeconfig{}, err
	}
	kubeconfig, err := engine.ParseKubeconfig([]byte(data[kubeconfigKey]))
	if err != nil {
		return kubeconfig, engine.Blocked("KubeconfigInvalid", "the key %q of Secret %s %v", kubeconfigKey, ref.KubeconfigSecretRef.Name, err)
	}
	return kubeconfig, nil
}

func enter(ctx context.Context, p *engine.Pass, field string, ref *courierv1.RemoteRef) (*engine.Pass, error) {
	kubeconfig, err := readKubeconfig(ctx, p, field, ref)
	if err != nil {
		return nil, err
	}
	there, err := p.In(ctx, kubeconfig)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", field, err)
	}
	return there, nil
}
