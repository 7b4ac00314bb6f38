package controller

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	keystonev1 "github.com/c5c3/c5c3/operators/keystone/api/v1alpha1"
)

const historyAnnotation = "c5c3.io/rotation-history"

func fernetSecret(keystone *keystonev1.Keystone) string { return keystone.Name + "-fernet-keys" }

func credentialSecret(keystone *keystonev1.Keystone) string {
	return keystone.Name + "-credential-keys"
}

// keyRepository returns a Secret of keys, which it generates once. Keys that vanish are not replaced in silence,
// since new ones would not open what the old ones sealed.
func keyRepository(ctx context.Context, p *engine.Pass, keystone *keystonev1.Keystone, name, loss string) (*corev1.Secret, error) {
	secret := steps.NamedSecret(p, name)
	switch err := p.Read(ctx, secret); {
	case apierrors.IsNotFound(err) && keystone.Status.Completed[name] != "":
		return nil, engine.Blocked("KeysLost", "Secret %s is gone: restore it, or create it empty to get new keys and %s", name, loss)
	case client.IgnoreNotFound(err) != nil:
		return nil, err
	}

	secret = steps.NamedSecret(p, name)
	secret.Data = newKeys()
	if err := p.Ensure(ctx, secret, engine.Data); err != nil {
		return nil, err
	}
	if len(secret.Data) == 0 {
		if err := changeSecret(ctx, p, secret, func() { secret.Data = newKeys() }); err != nil {
			return nil, err
		}
	}
	if len(secret.Data[stagedKey]) == 0 || len(sealingKeys(secret.Data)) == 0 {
		return nil, engine.Blocked("SecretKeyMissing", "Secret %s must hold the staged key 0 and at least one key with a higher number", name)
	}
	keystone.Status.Complete(name, "generated")
	return secret, nil
}

// changeSecret is refused if the Secret has changed since it was read, so keys never rotate twice for one cause.
func changeSecret(ctx context.Context, p *engine.Pass, secret *corev1.Secret, change func()) error {
	patch := client.MergeFromWithOptions(secret.DeepCopy(), client.MergeFromWithOptimisticLock{})
	change()
	return p.Client().Patch(ctx, secret, patch)
}

func credentialKeys(keystone *keystonev1.Keystone) engine.Step {
	return engine.Step{Name: "credential-keys", Condition: "CredentialKeysReady", Run: func(ctx context.Context, p *engine.Pass) error {
		_, err := keyRepository(ctx, p, keystone, credentialSecret(keystone), "lose the stored EC2 and TOTP credentials")
		return err
	}}
}

func fernetKeys(keystone *keystonev1.Keystone, policy rotationPolicy) engine.Step {
	return engine.Step{Name: "fernet-keys", Condition: "FernetKeysReady", Run: func(ctx context.Context, p *engine.Pass) error {
		secret, err := keyRepository(ctx, p, keystone, fernetSecret(keystone), "invalidate every token")
		if err != nil {
			return err
		}
		var past history
		if text := secret.Annotations[historyAnnotation]; text != "" {
			if err := json.Unmarshal([]byte(text), &past); err != nil {
				return engine.Blocked("SecretKeyInvalid", "the annotation %s of Secret %s is damaged: remove it", historyAnnotation, secret.Name)
			}
		}

		now, request := time.Now().UTC().Truncate(time.Second), keystone.Annotations[commonv1.RotateAnnotation]
		if !policy.due(past, secret.CreationTimestamp.Time, request).After(now) {
			err := changeSecret(ctx, p, secret, func() {
				policy.rotate(secret.Data, &past, now)
				past.Request = request
				text, _ := json.Marshal(past) // Strings, and times of this era.
				metav1.SetMetaDataAnnotation(&secret.ObjectMeta, historyAnnotation, string(text))
			})
			if err != nil {
				return err
			}
			p.Event(corev1.EventTypeNormal, "FernetKeysRotated", fmt.Sprintf("Secret %s now holds %d keys", secret.Name, len(secret.Data)))
		}

		next := policy.due(past, secret.CreationTimestamp.Time, request)
		p.RecheckAfter(time.Until(next))
		keystone.Status.Fernet = keystonev1.FernetStatus{ActiveKeys: len(secret.Data), NextRotation: &metav1.Time{Time: next}}
		if !past.Rotated.IsZero() {
			keystone.Status.Fernet.LastRotation = &metav1.Time{Time: past.Rotated}
		}
		return nil
	}}
}
