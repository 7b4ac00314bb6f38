package controller

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

const certificateSecret = "webhook-certificate"

func (c *cortex) readLogin(ctx context.Context, p *engine.Pass) error {
	if c.Spec.Keystone.PasswordRef == nil {
		return engine.Blocked("PasswordNeeded", "Cortex cannot use an application credential: replace spec.keystone.appCredentialRef "+
			"with passwordRef, which names a Secret with the username and password of a Keystone user")
	}
	login, err := steps.ReadLogin(ctx, p, "spec.keystone", c.Spec.Keystone)
	c.ca, c.login = login.CA, map[string]string{
		"url": string(c.Spec.Keystone.AuthURL), "availability": "internal",
		"username": login.Option("username"), "password": login.Option("password"), "userDomainName": login.Option("user_domain_name"),
		"projectName": login.Option("project_name"), "projectDomainName": login.Option("project_domain_name"),
	}
	return err
}

// storeSecrets puts what all of Cortex's pods need into their namespace.
func (c *cortex) storeSecrets(ctx context.Context, p *engine.Pass) (err error) {
	if c.loginSecret, err = steps.Files(ctx, p, ownNamespace, "keystone", c.login); err != nil {
		return err
	}
	if c.pullSecrets, err = steps.CopyPullSecrets(ctx, p, p, c.Spec.Image.PullSecrets, ownNamespace, "cortex"); err != nil {
		return err
	}
	certificate, err := webhookCertificate()
	if err != nil {
		return err
	}
	return p.Ensure(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: ownNamespace, Name: certificateSecret}, Data: certificate})
}

// webhookCertificate is for a server that nothing calls. A scheduler always starts it, and exits without a certificate.
func webhookCertificate() (map[string][]byte, error) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{DNSNames: []string{"cortex.invalid"}, NotBefore: time.Now(), NotAfter: time.Now().AddDate(100, 0, 0)}
	certificate, certificateErr := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, keyErr := x509.MarshalPKCS8PrivateKey(private)
	return map[string][]byte{
		corev1.TLSCertKey:       pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		corev1.TLSPrivateKeyKey: pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}),
	}, errors.Join(certificateErr, keyErr)
}
