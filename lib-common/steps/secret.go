package steps

import (
	"context"
	"crypto/rand"
	"net"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// publicKeys are the keys of a credential that a log excerpt may show.
var publicKeys = []string{"host", "port", "managementPort", "username", "vhost", "project", "userDomain", "projectDomain", "primaryName", "userID", "monitors", "cluster"}

// ReasonSecretMissing is the reason for a Secret that does not exist.
const ReasonSecretMissing = "SecretMissing"

// ReadSecret returns the data of the Secret that a field of the spec names. The required keys must not be empty.
func ReadSecret(ctx context.Context, p *engine.Pass, field string, name commonv1.ObjectName, required ...string) (map[string]string, error) {
	secret, err := readSecret(ctx, p, field, name)
	if err != nil {
		return nil, err
	}
	return SecretData(p, field, secret, required...)
}

// ReadSecretKey returns one value of the Secret that a field of the spec names.
func ReadSecretKey(ctx context.Context, p *engine.Pass, field string, ref commonv1.SecretKeyRef) (string, error) {
	secret, err := readSecret(ctx, p, field, ref.Name)
	if err != nil {
		return "", err
	}
	return SecretKey(p, field, secret, ref.Key)
}

// SecretKey returns one value of a Secret, which must be a line of text.
func SecretKey(p *engine.Pass, field string, secret *corev1.Secret, key string) (string, error) {
	data, err := SecretData(p, field, secret, key)
	if err != nil {
		return "", err
	}
	return data[key], checkText(field, commonv1.ObjectName(secret.Name), key, data[key])
}

func readSecret(ctx context.Context, p *engine.Pass, field string, name commonv1.ObjectName) (*corev1.Secret, error) {
	secret := NamedSecret(p, string(name))
	err := p.Read(ctx, secret)
	if apierrors.IsNotFound(err) {
		err = engine.Blocked(ReasonSecretMissing, "Secret %s, named by %s, does not exist: create it", name, field)
	}
	if err == nil {
		p.Use(secret)
	}
	return secret, err
}

// SecretData returns a Secret's values, and keeps them out of messages. The required keys must not be empty.
func SecretData(p *engine.Pass, field string, secret *corev1.Secret, required ...string) (map[string]string, error) {
	data := map[string]string{}
	for key, value := range secret.Data {
		data[key] = string(value)
		if !slices.Contains(publicKeys, key) {
			p.Conceal(data[key])
		}
	}
	for _, key := range required {
		if data[key] == "" {
			return nil, engine.Blocked("SecretKeyMissing", "Secret %s, named by %s, has no value for the key %q: add it", secret.Name, field, key)
		}
	}
	return data, nil
}

// ReadCredential is ReadSecret for values that go into a configuration file.
func ReadCredential(ctx context.Context, p *engine.Pass, field string, name commonv1.ObjectName, required ...string) (map[string]string, error) {
	data, err := ReadSecret(ctx, p, field, name, required...)
	if err != nil {
		return nil, err
	}
	if !isBundle(data[CAKey]) {
		return nil, invalidKey(field, name, CAKey, notABundle)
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

// CheckHost refuses a value from a Secret that cannot be a host.
func CheckHost(field string, name commonv1.ObjectName, key, host string) error {
	if !isHost(host) {
		return invalidKey(field, name, key, "is not a host name or an IP address")
	}
	return nil
}

func isHost(host string) bool {
	return net.ParseIP(host) != nil || len(validation.IsDNS1123Subdomain(strings.ToLower(strings.TrimSuffix(host, ".")))) == 0
}

// IsAddress reports whether a text is a host, with or without a port.
func IsAddress(text string) bool {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		return isHost(text)
	}
	number, err := strconv.ParseUint(port, 10, 16)
	return isHost(host) && err == nil && number > 0
}

// Port reads a port number from a Secret's data.
func Port(field string, name commonv1.ObjectName, data map[string]string, key string, fallback int) (int, error) {
	if data[key] == "" {
		return fallback, nil
	}
	port, err := strconv.Atoi(data[key])
	if err != nil || len(validation.IsValidPortNum(port)) > 0 {
		return 0, invalidKey(field, name, key, "is not a port number")
	}
	return port, nil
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

// MountFiles gives a component files of its own in a directory, so that a change to them restarts no other.
func MountFiles(ctx context.Context, p *engine.Pass, component *workload.Component, directory string, files map[string]string) error {
	prefix, volume := component.ObjectMeta().Name, "files"
	if directory != workload.FilesDir {
		volume = path.Base(directory)
		prefix += "-" + volume
	}
	secret, err := Files(ctx, p, component.Namespace, prefix, files)
	component.Mounts = append(component.Mounts, workload.SecretMount(volume, directory, secret))
	return err
}

// CopyPullSecrets copies registry credentials for pods in another namespace or cluster, and returns the copies.
func CopyPullSecrets(ctx context.Context, p, there *engine.Pass, refs []commonv1.SecretRef, namespace, prefix string) ([]commonv1.SecretRef, error) {
	var copies []commonv1.SecretRef
	for _, ref := range refs {
		data, err := ReadSecret(ctx, p, "pullSecrets", ref.Name, corev1.DockerConfigJsonKey)
		if err != nil {
			return nil, err
		}
		secret := &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: prefix + "-pull-" + engine.Digest(ref.Name)},
			Type:       corev1.SecretTypeDockerConfigJson,
			Data:       map[string][]byte{corev1.DockerConfigJsonKey: []byte(data[corev1.DockerConfigJsonKey])},
		}
		if err := there.Apply(ctx, secret); err != nil {
			return nil, err
		}
		copies = append(copies, commonv1.SecretRef{Name: commonv1.ObjectName(secret.Name)})
	}
	return copies, nil
}
