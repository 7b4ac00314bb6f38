package steps

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	// CAKey is the key under which any Secret holds the certificates that its reader trusts.
	CAKey = "ca.crt"
	// TLSReady is the condition of the steps that read or issue certificates.
	TLSReady = "TLSReady"
	// Propagation is how long kubelets get to show a changed Secret to every pod, and the programs there to notice.
	Propagation = 5 * time.Minute
)

// Certificate is a key pair in PEM. The zero value stands for no TLS.
type Certificate struct {
	Chain, Key string
	// CA holds the certificates that the key's owner trusts in its peers. It may be empty.
	CA   string
	Leaf *x509.Certificate
}

// Data is the certificate under the keys of a TLS Secret.
func (c Certificate) Data() map[string]string {
	return WithCA(map[string]string{corev1.TLSCertKey: c.Chain, corev1.TLSPrivateKeyKey: c.Key}, c.CA)
}

// WithCA adds a CA, if there is one, to a Secret's data.
func WithCA(data map[string]string, ca string) map[string]string {
	if ca != "" {
		data[CAKey] = ca
	}
	return data
}

// ReadCertificate reads the TLS Secret that a field names, and refuses one that no peer would take.
// The pods then keep the certificate that they have. required lists further keys.
func ReadCertificate(ctx context.Context, p *engine.Pass, field string, name commonv1.ObjectName, required ...string) (Certificate, error) {
	data, err := ReadSecret(ctx, p, field, name, append(required, corev1.TLSCertKey, corev1.TLSPrivateKeyKey)...)
	if err != nil {
		return Certificate{}, err
	}
	return CheckCertificate(p, fmt.Sprintf("Secret %s, named by %s,", name, field), data)
}

// CheckCertificate parses a TLS Secret's data, and asks for another pass when the certificate expires.
func CheckCertificate(p *engine.Pass, subject string, data map[string]string) (Certificate, error) {
	certificate, err := ParseCertificate(data)
	if err != nil {
		return Certificate{}, engine.Blocked("CertificateInvalid", "%s %v", subject, err)
	}
	if end := certificate.Leaf.NotAfter; time.Now().After(end) {
		return Certificate{}, engine.Blocked("CertificateExpired", "%s holds a certificate that expired at %s: renew it", subject, end.UTC().Format(time.RFC3339))
	}
	p.RecheckAfter(time.Until(certificate.Leaf.NotAfter) + time.Second)
	return certificate, nil
}

// ParseCertificate reads a TLS Secret's data. Its error goes after the Secret's name.
func ParseCertificate(data map[string]string) (Certificate, error) {
	certificate := Certificate{Chain: data[corev1.TLSCertKey], Key: data[corev1.TLSPrivateKeyKey], CA: data[CAKey]}
	pair, err := tls.X509KeyPair([]byte(certificate.Chain), []byte(certificate.Key))
	if err != nil {
		return Certificate{}, fmt.Errorf("holds no matching certificate and key: %w", err)
	}
	certificate.Leaf = pair.Leaf
	if !isBundle(certificate.CA) {
		return Certificate{}, errors.New("has a " + CAKey + " that " + notABundle)
	}
	return certificate, nil
}

const notABundle = "holds no certificate in PEM"

func isBundle(ca string) bool {
	_, err := cert.ParseCertsPEM([]byte(ca))
	return ca == "" || err == nil
}

// ReadCA reads the CAs in the Secret that a field names.
func ReadCA(ctx context.Context, p *engine.Pass, field string, name commonv1.ObjectName) (string, error) {
	data, err := ReadSecret(ctx, p, field, name, CAKey)
	if err == nil && !isBundle(data[CAKey]) {
		err = invalidKey(field, name, CAKey, notABundle)
	}
	return data[CAKey], err
}

// RefuseCA is for a connection that cannot use TLS, so that it is never made in plain text by surprise.
func RefuseCA(field string, name commonv1.ObjectName, data map[string]string, why string) error {
	if data[CAKey] == "" {
		return nil
	}
	return engine.Blocked(engine.ReasonNotSupported, "Secret %s, named by %s, has a %s, and %s: remove the key to connect without TLS", name, field, CAKey, why)
}

// MountLive gives a component files in workload.TLSDir that change in its running pods, for programs that read them anew.
// They are a copy, so that only a certificate that was checked gets there.
func MountLive(ctx context.Context, p *engine.Pass, component *workload.Component, files map[string]string) error {
	secret := &corev1.Secret{ObjectMeta: component.ObjectMeta(), Data: Bytes(files)}
	secret.Name += "-live-tls"
	component.Mounts = append(component.Mounts, workload.SecretMount("live-tls", workload.TLSDir, secret.Name))
	return p.Apply(ctx, secret)
}
