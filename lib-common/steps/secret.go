package steps

import (
	"context"
	"crypto/rand"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
)

// publicKeys are the keys of a credential that a log excerpt may show.
var publicKeys = []string{"host", "port", "username", "vhost", "project", "userDomain", "projectDomain"}

// ReadSecret returns the data of the Secret that a field of the spec names. The required keys must not be empty.
func ReadSecret(ctx context.Context, p *engine.Pass, field string, name commonv1.ObjectName, required ...string) (map[string]string, error) {
	secret := NamedSecret(p, string(name))
	if err := p.Read(ctx, secret); err != nil {
		if apierrors.IsNotFound(err) {
			return nil, engine.Blocked("SecretMissing", "Secret %s, named by %s, does not exist: create it", name, field)
		}
		return nil, err
	}
	data := map[string]string{}
	for key, value := range secret.Data {
		data[key] = string(value)
		if !slices.Contains(publicKeys, key) {
			p.Conceal(data[key])
		}
	}
	for _, key := range required {
		if data[key] == "" {
			return nil, engine.Blocked("SecretKeyMissing", "Secret %s, named by %s, has no value for the key %q: add it", name, field, key)
		}
	}
	return data, nil
}

// ReadSecretKey returns one value of the Secret that a field of the spec names.
func ReadSecretKey(ctx context.Context, p *engine.Pass, field string, ref commonv1.SecretKeyRef) (string, error) {
	data, err := ReadSecret(ctx, p, field, ref.Name, ref.Key)
	return data[ref.Key], err
}

// NamedSecret is an empty Secret in the owner's namespace.
func NamedSecret(p *engine.Pass, name string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: p.Owner.GetNamespace(), Name: name}}
}

// Password returns a new random password of 130 bits.
func Password() string { return rand.Text() }

// Bytes turns text values into a Secret's data.
func Bytes(data map[string]string) map[string][]byte {
	converted := make(map[string][]byte, len(data))
	for key, value := range data {
		converted[key] = []byte(value)
	}
	return converted
}

// Files stores files in a Secret that is named after its content, and returns that name. New content is
// a new Secret, so pods roll, and old pods keep what they started with until they are gone.
func Files(ctx context.Context, p *engine.Pass, namespace, prefix string, files map[string]string) (string, error) {
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: prefix + "-" + engine.Digest(files)},
		Immutable:  new(true), Data: Bytes(files),
	}
	err := p.Ensure(ctx, secret)
	return secret.Name, err
}
