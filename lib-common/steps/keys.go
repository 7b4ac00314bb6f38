package steps

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/engine"
)

// KeepKeys returns a Secret that is generated once, and kept as data. Keys that vanish are not replaced in silence, since
// new ones would not open what the old ones sealed. loss says what that costs. inUse may be nil.
func KeepKeys(ctx context.Context, p *engine.Pass, name, loss string, inUse func() (bool, error), generate func() (map[string][]byte, error)) (*corev1.Secret, error) {
	status, secret := p.Owner.CommonStatus(), NamedSecret(p, name)
	options := []engine.Option{engine.Data}
	err := p.Read(ctx, secret)
	if err == nil {
		options = append(options, engine.Existing)
	} else if apierrors.IsNotFound(err) {
		lost := status.Completed[name] != ""
		err = nil
		if !lost && inUse != nil {
			lost, err = inUse()
		}
		if lost {
			return nil, engine.Blocked("KeysLost", "Secret %s is gone: restore it, or create it empty to get new keys and %s", name, loss)
		}
	}
	fresh := secret.Data
	if err == nil && len(fresh) == 0 {
		fresh, err = generate()
	}
	if err != nil {
		return nil, err
	}

	secret = NamedSecret(p, name)
	secret.Data = fresh
	if err = p.Ensure(ctx, secret, options...); err == nil && len(secret.Data) == 0 {
		err = ChangeSecret(ctx, p, secret, func() { secret.Data = fresh })
	}
	if err == nil {
		status.Complete(name, "generated")
	}
	return secret, err
}

// ChangeSecret is refused if the Secret has changed since it was read, so that nothing happens twice.
func ChangeSecret(ctx context.Context, p *engine.Pass, secret *corev1.Secret, change func()) error {
	patch := client.MergeFromWithOptions(secret.DeepCopy(), client.MergeFromWithOptimisticLock{})
	change()
	return p.Client().Patch(ctx, secret, patch)
}
