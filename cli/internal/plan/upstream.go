package plan

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"strings"
	"time"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/cli/internal/kube"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// errNotYet has an object settled in a later round.
var errNotYet = errors.New("it waits for another object")

func condition(object *unstructured.Unstructured, name string, holds bool) map[string]any {
	status := metav1.ConditionFalse
	if holds {
		status = metav1.ConditionTrue
	}
	return map[string]any{"type": name, "status": string(status), "reason": "Success", "observedGeneration": object.GetGeneration()}
}

// provide answers for another project's operator.
func (o *overlay) provide(ctx context.Context, object *unstructured.Unstructured) (err error) {
	status, _ := object.Object["status"].(map[string]any)
	if status == nil {
		status = map[string]any{}
	}
	conditions := []any{condition(object, "Ready", true)}
	secret := func(name string, data map[string]string) error {
		existing, err := o.find(ctx, key{steps.SecretKind, client.ObjectKey{Namespace: object.GetNamespace(), Name: name}})
		if existing != nil || err != nil {
			return err
		}
		return o.add(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: object.GetNamespace(), Name: name}, Data: steps.Bytes(data)})
	}
	switch name := object.GetName(); object.GroupVersionKind().Group {
	case kube.KORC.Group:
		if conditions = []any{condition(object, "Available", true), condition(object, "Progressing", false)}; status["id"] == nil {
			status["id"] = strings.ReplaceAll(string(object.GetUID()), "-", "")
		}
	case kube.RabbitMQ.Group:
		conditions = []any{condition(object, "ReconcileSuccess", true), condition(object, "AllReplicasReady", true), condition(object, "ClusterAvailable", true)}
		err = secret(name+"-default-user", map[string]string{"host": name, "username": "planned", "password": rand.Text()})
	case kube.Valkey.Group:
		err = secret("valkey-"+name+"-binding", map[string]string{
			"primaryHost": name, "primaryPort": "6379", "sentinelHost": name, "sentinelPort": "26379", "password": rand.Text(),
		})
	case kube.CertManager.Group:
		if object.GetKind() == certmanagerv1.CertificateKind {
			err = o.issue(ctx, object)
		}
	}
	status["conditions"], status["observedGeneration"], object.Object["status"] = conditions, object.GetGeneration(), status
	return err
}

// issue signs a certificate that is new or has changed. Its names do not matter, since no one connects.
func (o *overlay) issue(ctx context.Context, object *unstructured.Unstructured) error {
	var request certmanagerv1.Certificate
	if err := steps.Convert(object, &request); err != nil {
		return err
	}
	issued := &corev1.Secret{}
	err := o.Get(ctx, client.ObjectKey{Namespace: request.Namespace, Name: request.Spec.SecretName}, issued)
	if live := o.original[keyOf(object)]; client.IgnoreNotFound(err) != nil || (err == nil && (request.Spec.IsCA || (live != nil && live.GetGeneration() == request.Generation))) {
		return err
	}

	own, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: request.Name}, DNSNames: request.Spec.DNSNames, IsCA: request.Spec.IsCA, BasicConstraintsValid: true,
		NotBefore: time.Now(), NotAfter: time.Now().Add(90 * 24 * time.Hour),
	}
	signer, err := o.signer(ctx, &request)
	if err != nil {
		return err
	} else if signer == nil {
		signer = &tls.Certificate{Leaf: template, PrivateKey: own}
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, signer.Leaf, own.Public(), signer.PrivateKey)
	if err != nil {
		return err
	}
	template.Raw = signed
	chain, chainErr := cert.EncodeCertificates(template)
	ca, caErr := cert.EncodeCertificates(signer.Leaf)
	private, keyErr := keyutil.MarshalPrivateKeyToPEM(own)
	issued.Namespace, issued.Name, issued.Labels = request.Namespace, request.Spec.SecretName, request.Spec.SecretTemplate.Labels
	issued.Data = map[string][]byte{corev1.TLSCertKey: chain, corev1.TLSPrivateKeyKey: private, steps.CAKey: ca}
	return errors.Join(chainErr, caErr, keyErr, o.add(issued))
}

// signer is nil but for an issuer whose CA is in a Secret.
func (o *overlay) signer(ctx context.Context, request *certmanagerv1.Certificate) (*tls.Certificate, error) {
	var issuer certmanagerv1.Issuer
	if err := o.Get(ctx, client.ObjectKey{Namespace: request.Namespace, Name: request.Spec.IssuerRef.Name}, &issuer); err != nil || issuer.Spec.CA == nil {
		return nil, client.IgnoreNotFound(err)
	}
	var ca corev1.Secret
	if err := o.Get(ctx, client.ObjectKey{Namespace: request.Namespace, Name: issuer.Spec.CA.SecretName}, &ca); err != nil {
		return nil, cmp.Or(client.IgnoreNotFound(err), errNotYet)
	}
	pair, err := tls.X509KeyPair(ca.Data[corev1.TLSCertKey], ca.Data[corev1.TLSPrivateKeyKey])
	return &pair, err
}
