package controller

import (
	"context"
	"crypto/x509"
	"fmt"
	"slices"
	"time"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	certmanagermeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// +kubebuilder:rbac:groups=cert-manager.io,resources=certificates;issuers,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=cert-manager.io,resources=clusterissuers,verbs=get;list;watch

const (
	// authorityStep also ends the names of the CA's Certificate, Secret and Issuer.
	authorityStep = "ca"
	bundleSecret  = "ca-bundle"
	// tlsOwner stands for a service in the label of the Secrets that belong to none.
	tlsOwner = "tls"

	authorityLife = 10 * 365 * 24 * time.Hour

	// The bundle's annotations: the CA whose certificates may be handed out, and since when the cloud has had a stage of its renewal.
	trustedAnnotation, stageAnnotation, sinceAnnotation = "c5c3.io/trusted-ca", "c5c3.io/stage", "c5c3.io/stage-since"
)

var (
	certificateKind = certmanagerv1.SchemeGroupVersion.WithKind(certmanagerv1.CertificateKind)
	issuerKind      = certmanagerv1.SchemeGroupVersion.WithKind(certmanagerv1.IssuerKind)
)

// authority is the cloud's CA, and those before it that are still trusted. A new one goes through three stages, each of
// which every pod has to see: it is added to the bundle, its certificates are handed out, and the others are dropped.
type authority struct {
	current *x509.Certificate
	bundle  []*x509.Certificate
	state   map[string]string
}

func fingerprint(certificate *x509.Certificate) string { return engine.Digest(certificate.Raw) }

func (c *cloud) usesTLS() bool { return c.Spec.Global.TLS.Enabled == nil || *c.Spec.Global.TLS.Enabled }

// afterTLS lists steps that exist only with TLS.
func (c *cloud) afterTLS(names ...string) []string {
	if !c.usesTLS() {
		return nil
	}
	return names
}

func (c *cloud) applyIssuers(ctx context.Context, p *engine.Pass) (*certmanagerv1.Certificate, error) {
	root := &certmanagerv1.Issuer{ObjectMeta: c.childMeta("self-signed")}
	root.Spec.SelfSigned = &certmanagerv1.SelfSignedIssuer{}
	if err := p.Apply(ctx, root); err != nil {
		return nil, fmt.Errorf("TLS needs cert-manager, unless spec.global.tls.enabled is false: %w", err)
	}
	issuer := &certmanagerv1.Issuer{ObjectMeta: c.childMeta(authorityStep)}
	issuer.Spec.CA = &certmanagerv1.CAIssuer{SecretName: issuer.Name}

	ca := c.certificate(p, authorityStep, issuer.Name, authorityLife)
	ca.Spec.IsCA, ca.Spec.CommonName, ca.Spec.IssuerRef = true, c.Name+" CA", certmanagermeta.IssuerReference{Name: root.Name}
	// With the same key, clients outside can keep the CA that they have until it expires.
	ca.Spec.PrivateKey.RotationPolicy = certmanagerv1.RotationPolicyNever
	return ca, engine.MostUrgent(p.Apply(ctx, ca), p.Apply(ctx, issuer))
}

func (c *cloud) runAuthority(ctx context.Context, p *engine.Pass) error {
	request, err := c.applyIssuers(ctx, p)
	if err != nil {
		return err
	}
	issued, err := c.readIssued(ctx, p, request)
	if err != nil {
		return err
	}

	secret := steps.NamedSecret(p, c.child(bundleSecret))
	if err := p.Read(ctx, secret); client.IgnoreNotFound(err) != nil {
		return err
	}
	a := authority{current: issued.Leaf, state: map[string]string{}}
	for _, key := range []string{trustedAnnotation, stageAnnotation, sinceAnnotation} {
		a.state[key] = secret.Annotations[key]
	}
	a.bundle, _ = cert.ParseCertsPEM(secret.Data[steps.CAKey]) // A new or damaged one is empty.
	a.bundle = slices.DeleteFunc(a.bundle, func(ca *x509.Certificate) bool { return time.Now().After(ca.NotAfter) })
	if !slices.ContainsFunc(a.bundle, a.current.Equal) {
		a.bundle = append(a.bundle, a.current)
	}
	// Without a CA that is in use, there is nothing to be careful about.
	if !slices.ContainsFunc(a.bundle, func(ca *x509.Certificate) bool { return fingerprint(ca) == a.state[trustedAnnotation] }) {
		a.state[trustedAnnotation] = fingerprint(a.current)
	}
	c.authority = a
	return c.publishBundle(ctx, p)
}

func (c *cloud) publishBundle(ctx context.Context, p *engine.Pass) error {
	text, err := cert.EncodeCertificates(c.authority.bundle...)
	if err != nil {
		return err
	}
	c.bundle = string(text)
	secret := &corev1.Secret{ObjectMeta: c.childMeta(bundleSecret), Data: map[string][]byte{steps.CAKey: text}}
	secret.Labels, secret.Annotations = map[string]string{serviceLabel: tlsOwner}, c.authority.state
	return c.publishSecret(ctx, p, secret, engine.Data)
}

// renewAuthority runs only while every service is rolled out with the Secrets as they are.
func (c *cloud) renewAuthority(ctx context.Context, p *engine.Pass) error {
	a, current := &c.authority, fingerprint(c.authority.current)
	if len(a.bundle) == 1 {
		return nil
	}
	for _, s := range c.enabled() {
		if !s.Optional && c.rolledOut[s.Name] == nil {
			return engine.Waiting("Renewing", "the CA is new, and waits for %s in every pool and cell", s.Name)
		}
	}
	trusted, doing := a.state[trustedAnnotation] == current, "its certificates are handed out"
	if trusted {
		doing = "the old one is dropped"
		for _, leaf := range c.leaves() {
			if signer, private := c.signers[leaf.name]; private && signer != current {
				return engine.Waiting("Renewing", "Certificate %s is being signed by the new CA", c.child(leaf.name))
			}
		}
	}

	since, err := time.Parse(time.RFC3339, a.state[sinceAnnotation])
	if stage := engine.Digest(current, trusted); err != nil || a.state[stageAnnotation] != stage {
		since = now()
		a.state[stageAnnotation], a.state[sinceAnnotation] = stage, since.Format(time.RFC3339)
	}
	// Some programs take the files from a running pod's volume.
	end := since.Add(steps.Propagation)
	p.RecheckAfter(time.Until(end))
	switch {
	case time.Now().Before(end):
	case trusted:
		a.bundle = []*x509.Certificate{a.current}
	default:
		a.state[trustedAnnotation] = current
	}
	return engine.MostUrgent(c.publishBundle(ctx, p), engine.Waiting("Renewing", "the CA is new, and %s at %s", doing, end.Format(time.RFC3339)))
}

// removeAuthority deletes the Certificates first, which would bring their Secrets back.
func removeAuthority(ctx context.Context, p *engine.Pass) error {
	if left, err := p.Children(ctx, certificateKind); err != nil || len(left) > 0 {
		return engine.MostUrgent(err, p.DeleteChildren(ctx, certificateKind, func(client.Object) bool { return true }), engine.Waiting("Removing", "Certificates are being deleted"))
	}
	return deleteSecrets(ctx, p, tlsOwner)
}
