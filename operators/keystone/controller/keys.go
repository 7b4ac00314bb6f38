package controller

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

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

func keyRepository(ctx context.Context, p *engine.Pass, name, loss string) (*corev1.Secret, error) {
	secret, err := steps.KeepKeys(ctx, p, name, loss, nil, func() (map[string][]byte, error) { return newKeys(), nil })
	if err == nil && (len(secret.Data[stagedKey]) == 0 || len(sealingKeys(secret.Data)) == 0) {
		return nil, engine.Blocked("SecretKeyMissing", "Secret %s must hold the staged key 0 and at least one key with a higher number", name)
	}
	return secret, err
}

func credentialKeys(keystone *keystonev1.Keystone) engine.Step {
	return engine.Step{Name: "credential-keys", Condition: "CredentialKeysReady", Run: func(ctx context.Context, p *engine.Pass) error {
		_, err := keyRepository(ctx, p, credentialSecret(keystone), "lose the stored EC2 and TOTP credentials")
		return err
	}}
}

func fernetKeys(keystone *keystonev1.Keystone, policy rotationPolicy) engine.Step {
	return engine.Step{Name: "fernet-keys", Condition: "FernetKeysReady", Run: func(ctx context.Context, p *engine.Pass) error {
		secret, err := keyRepository(ctx, p, fernetSecret(keystone), "invalidate every token")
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
			err := steps.ChangeSecret(ctx, p, secret, func() {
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
