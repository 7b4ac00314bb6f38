package steps

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	if err != nil {
		return "", err
	}
	return data[ref.Key], checkText(field, ref.Name, ref.Key, data[ref.Key])
}

// ReadCredential is ReadSecret for values that go into a configuration file.
func ReadCredential(ctx context.Context, p *engine.Pass, field string, name commonv1.ObjectName, required ...string) (map[string]string, error) {
	data, err := ReadSecret(ctx, p, field, name, required...)
	if err != nil {
		return nil, err
	}
	if data["ca.crt"] != "" {
		return nil, engine.Blocked(engine.ReasonNotSupported, "Secret %s, named by %s, has a ca.crt, and this version cannot use TLS there: remove the key to connect without it", name, field)
	}
	for _, key := range append(required, publicKeys...) {
		if err := checkText(field, name, key, data[key]); err != nil {
			return nil, err
		}
	}
	return data, nil
}

func checkText(field string, name commonv1.ObjectName, key, value string) error {
	if strings.ContainsFunc(value, unicode.IsControl) || !utf8.ValidString(value) {
		return invalidKey(field, name, key, "holds a line break, a control character or invalid UTF-8 (was it encoded with a final newline?)")
	}
	return nil
}

func invalidKey(field string, name commonv1.ObjectName, key, problem string) error {
	return engine.Blocked("SecretKeyInvalid", "the key %q of Secret %s, named by %s, %s", key, name, field, problem)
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
