package controller

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"slices"
	"time"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	certmanagermeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

const (
	// leafLife is long, since a renewal restarts a lone MariaDB.
	leafLife = 365 * 24 * time.Hour
	// issueRetry is the pause after a failed request to one of our own issuers.
	issueRetry = 10 * time.Second
	// signerAnnotation holds the fingerprint of the CA that signed a published certificate.
	signerAnnotation = "c5c3.io/signer"

	publicLeaf, hypervisorLeaf, ovnClientLeaf, cacheClientLeaf = "public", "hypervisors", "ovn-client", "cache-client"
	certificatesStep                                           = "certificates"
)

// leaf is a certificate of the cloud. cert-manager writes it to one Secret, and it is published in another with the
// whole bundle, once its peers trust its CA.
type leaf struct {
	name string
	// hosts is empty for a client.
	hosts []string
	// mutual is for a server that is also a client.
	mutual bool
}

func leafStep(name string) string { return name + "-certificate" }

// tlsSecret is the name of the Secret in which a leaf is published.
func (c *cloud) tlsSecret(name string) string { return c.child(name + "-tls") }

// serviceNames are the names by which pods reach a Service.
func (c *cloud) serviceNames(services ...string) (names []string) {
	for _, service := range services {
		names = append(names, c.host(service), service+"."+c.Namespace+".svc", service+"."+c.Namespace, service)
	}
	return names
}

func (c *cloud) leaves() (list []leaf) {
	infrastructure := c.Spec.Infrastructure
	if c.needsMariaDB() && infrastructure.MariaDB.SecretRef == nil {
		name := c.child(mariadbStep)
		services := []string{name, name + "-primary", name + "-secondary", "*." + name + "-internal"}
		if proxy := c.child(maxScale); c.usesMaxScale() {
			services = append(services, proxy, proxy+"-gui", "*."+proxy+"-internal")
		}
		// A member that takes a copy of the data expects the last name of the one that sends it.
		list = append(list, leaf{mariadbStep, append(c.serviceNames(services...), "localhost", name+"-client"), true})
	}
	if c.needsBroker() && infrastructure.RabbitMQ.SecretRef == nil {
		// Erlang takes no wildcard, and a cluster that grows should not have to wait for its names.
		list = append(list, leaf{rabbitmqStep, c.serviceNames(append(c.brokerMembers(mostBrokerMembers), c.child(rabbitmqStep))...), true})
	}
	if c.needsCache() && infrastructure.Memcached.SecretRef == nil {
		list = append(list, leaf{name: memcachedStep, hosts: []string{c.host("*." + c.child(memcachedStep) + "-members")}}, leaf{name: cacheClientLeaf})
	}
	for _, s := range c.enabled() {
		list = append(list, c.leavesOf(s)...)
	}
	if hosts := c.publicHosts(); len(hosts) > 0 {
		list = append(list, leaf{name: publicLeaf, hosts: hosts})
	}
	return list
}

func (c *cloud) leavesOf(s service) (list []leaf) {
	services := []string{c.child(s.Name)}
	for _, listener := range s.Listeners {
		services = append(services, c.child(s.Name+"-"+listener))
	}
	switch {
	case s.Name == catalog.OVN.Name:
		return []leaf{{s.Name, c.serviceNames(c.child("ovn-nb"), c.child("ovn-sb")), true}}
	case s.Name == catalog.Nova.Name:
		return []leaf{{s.Name, c.serviceNames(services...), true}, {hypervisorLeaf, []string{c.child(hypervisorLeaf)}, true}}
	case s.Name == catalog.Neutron.Name && !s.bringsOwn(catalog.OVN.Name):
		list = append(list, leaf{name: ovnClientLeaf})
	}
	if s.Serves() {
		// The wildcard is for pods that call each other, as Glance's do.
		list = append(list, leaf{name: s.Name, hosts: append(c.serviceNames(services...), c.host("*."+c.child(s.Name)))})
	}
	return list
}

func (c *cloud) certificateSteps() []engine.Step {
	if !c.usesTLS() {
		return nil
	}
	list := []engine.Step{{Name: authorityStep, Condition: steps.TLSReady, Run: c.runAuthority}}
	for _, leaf := range c.leaves() {
		list = append(list, engine.Step{Name: leafStep(leaf.name), Condition: steps.TLSReady, After: []string{authorityStep}, Run: func(ctx context.Context, p *engine.Pass) error {
			return c.provideLeaf(ctx, p, leaf)
		}})
	}
	// What is published still works, so these hold up no service.
	return append(list, engine.Step{Name: certificatesStep, Condition: steps.TLSReady, After: engine.Names(list...), Run: func(context.Context, *engine.Pass) error {
		return engine.MostUrgent(c.unissued...)
	}})
}

// certificate makes the Secret one of our children, which is kept as data is.
func (c *cloud) certificate(p *engine.Pass, name, secret string, life time.Duration) *certmanagerv1.Certificate {
	labels := p.Labels()
	labels[serviceLabel] = tlsOwner
	return &certmanagerv1.Certificate{ObjectMeta: c.childMeta(name), Spec: certmanagerv1.CertificateSpec{
		SecretName: secret, SecretTemplate: &certmanagerv1.CertificateSecretTemplate{Labels: labels}, Duration: &metav1.Duration{Duration: life},
		PrivateKey: &certmanagerv1.CertificatePrivateKey{Algorithm: certmanagerv1.ECDSAKeyAlgorithm, Size: 256, RotationPolicy: certmanagerv1.RotationPolicyAlways},
	}}
}

func (c *cloud) isPublicIssuers(l leaf) bool {
	return l.name == publicLeaf && c.Spec.Global.TLS.IssuerRef != nil
}

func (c *cloud) applyLeaf(ctx context.Context, p *engine.Pass, l leaf) (*certmanagerv1.Certificate, error) {
	request := c.certificate(p, l.name, c.child(l.name+"-issued"), leafLife)
	spec := &request.Spec
	if l.name == hypervisorLeaf {
		nova, err := c.observe(ctx, p, c.service(catalog.Nova.Name))
		if err != nil {
			return nil, err
		}
		if nova.resource != nil {
			addresses, _, _ := unstructured.NestedStringSlice(nova.resource.Object, "status", "hypervisorAddresses")
			l.hosts = slices.Concat(l.hosts, addresses)
		}
	}
	for _, host := range l.hosts {
		if net.ParseIP(host) != nil {
			spec.IPAddresses = append(spec.IPAddresses, host)
		} else {
			spec.DNSNames = append(spec.DNSNames, host)
		}
	}
	spec.Usages = []certmanagerv1.KeyUsage{certmanagerv1.UsageDigitalSignature}
	if len(l.hosts) > 0 {
		spec.Usages = append(spec.Usages, certmanagerv1.UsageServerAuth)
	}
	if len(l.hosts) == 0 || l.mutual {
		spec.Usages = append(spec.Usages, certmanagerv1.UsageClientAuth)
	}

	if ref := c.Spec.Global.TLS.IssuerRef; c.isPublicIssuers(l) {
		spec.IssuerRef, spec.Duration = certmanagermeta.IssuerReference{Name: string(ref.Name), Kind: ref.Kind}, nil
	} else {
		spec.IssuerRef, spec.CommonName = certmanagermeta.IssuerReference{Name: c.child(authorityStep)}, request.Name
		// cert-manager signs nothing again for a new CA, but does for a new name.
		spec.URIs = []string{"urn:c5c3:ca:" + c.authority.state[trustedAnnotation]}
	}
	return request, p.Apply(ctx, request)
}

// provideLeaf is done while there is a certificate to use. Services go on without the public one.
func (c *cloud) provideLeaf(ctx context.Context, p *engine.Pass, l leaf) error {
	request, err := c.applyLeaf(ctx, p, l)
	if err != nil {
		return err
	}
	issued, unissued := c.readIssued(ctx, p, request)
	if unissued != nil && engine.OutcomeOf(unissued).State == engine.StateFailed {
		return unissued
	}
	c.unissued = append(c.unissued, unissued)

	secret := steps.NamedSecret(p, c.tlsSecret(l.name))
	if err := p.Get(ctx, secret); client.IgnoreNotFound(err) != nil {
		return err
	}
	signer := secret.Annotations[signerAnnotation]
	current, unusable := steps.CheckCertificate(p, "Secret "+secret.Name, textOf(secret))
	if unissued == nil {
		issuer := ""
		if cas, err := cert.ParseCertsPEM([]byte(issued.CA)); err == nil {
			issuer = fingerprint(cas[0])
		}
		if unusable != nil || c.isPublicIssuers(l) || issuer == signer || issuer == c.authority.state[trustedAnnotation] {
			current, signer, unusable = issued, issuer, nil
		}
	}
	if unusable != nil {
		if l.name != publicLeaf {
			return unissued
		}
		if len(secret.Data) > 0 {
			c.published[secret.Name] = engine.Digest(secret.Data)
		}
		return p.Spare(secret)
	}
	if !c.isPublicIssuers(l) {
		current.CA, c.signers[l.name] = c.bundle, signer
	}
	c.certificates[l.name] = current
	return c.publishLeaf(ctx, p, l, current, signer)
}

func (c *cloud) publishLeaf(ctx context.Context, p *engine.Pass, l leaf, certificate steps.Certificate, signer string) error {
	secret := steps.NamedSecret(p, c.tlsSecret(l.name))
	secret.Type, secret.Data, secret.Annotations = corev1.SecretTypeTLS, steps.Bytes(certificate.Data()), map[string]string{signerAnnotation: signer}
	if l.name != mariadbStep {
		return c.publishSecret(ctx, p, secret)
	}
	// The server outlives the ControlPlane.
	secret.Labels = map[string]string{serviceLabel: mariadbStep, mariadbWatchLabel: ""}
	return c.publishSecret(ctx, p, secret, engine.Data)
}

// readIssued returns what cert-manager has issued. Whatever keeps it from issuing the next one goes into c.unissued.
func (c *cloud) readIssued(ctx context.Context, p *engine.Pass, request *certmanagerv1.Certificate) (steps.Certificate, error) {
	name := "Certificate " + request.Name
	pending := awaitTrue(name, steps.Condition(request, commonv1.ConditionReady))
	// A Certificate says nothing of an issuer that is missing, and looks fine until it is due.
	if pending != nil || !isSignedByUs(request) {
		pending = cmp.Or(checkIssuer(ctx, p, request), pending)
	}
	secret := steps.NamedSecret(p, request.Spec.SecretName)
	if err := p.Get(ctx, secret); apierrors.IsNotFound(err) {
		return steps.Certificate{}, engine.MostUrgent(retryFirstIssue(ctx, p, request), pending, engine.Waiting("Issuing", "%s is being issued", name))
	} else if err != nil {
		return steps.Certificate{}, err
	}
	c.unissued = append(c.unissued, pending)
	return steps.CheckCertificate(p, fmt.Sprintf("Secret %s, of %s,", secret.Name, name), textOf(secret))
}

func isSignedByUs(request *certmanagerv1.Certificate) bool { return request.Spec.CommonName != "" }

// retryFirstIssue replaces a Certificate that has no Secret and whose request failed. cert-manager would wait an hour,
// which protects a public issuer's rate limit, though our own fail only by chance, as when a key is replaced under a request.
func retryFirstIssue(ctx context.Context, p *engine.Pass, request *certmanagerv1.Certificate) error {
	failed := request.Status.LastFailureTime
	if failed == nil {
		return nil
	}
	why := engine.Waiting("IssueFailed", "Certificate %s: %s", request.Name, steps.Condition(request, string(certmanagerv1.CertificateConditionIssuing)).Message)
	if !isSignedByUs(request) {
		return why
	}
	if wait := time.Until(failed.Add(issueRetry)); wait > 0 {
		p.RecheckAfter(wait)
		return why
	}
	return cmp.Or(p.DeleteUnchanged(ctx, request), why)
}

func checkIssuer(ctx context.Context, p *engine.Pass, request *certmanagerv1.Certificate) error {
	ref := request.Spec.IssuerRef
	var issuer client.Object = &certmanagerv1.Issuer{ObjectMeta: metav1.ObjectMeta{Namespace: request.Namespace, Name: ref.Name}}
	if ref.Kind == certmanagerv1.ClusterIssuerKind {
		issuer = &certmanagerv1.ClusterIssuer{ObjectMeta: metav1.ObjectMeta{Name: ref.Name}}
	}
	name := cmp.Or(ref.Kind, certmanagerv1.IssuerKind) + " " + ref.Name
	if err := p.Read(ctx, issuer); apierrors.IsNotFound(err) {
		return engine.Blocked("IssuerMissing", "%s, which is to sign Certificate %s, does not exist: create it, or correct spec.global.tls.issuerRef", name, request.Name)
	} else if err != nil {
		return err
	}
	return awaitTrue(name, steps.Condition(issuer, commonv1.ConditionReady))
}

func textOf(secret *corev1.Secret) map[string]string {
	text := map[string]string{}
	for key, value := range secret.Data {
		text[key] = string(value)
	}
	return text
}
