package integration

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/util/cert"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

var certificateKind = testenv.Kind("cert-manager.io/v1", "Certificate")

// selfSigned applies a TLS Secret whose certificate ends after this time.
func (h handle) selfSigned(host string, life time.Duration) handle {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	require.NoError(h.t, err)
	template := &x509.Certificate{DNSNames: []string{host}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(life)}
	raw, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	require.NoError(h.t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	require.NoError(h.t, err)
	return h.apply(`stringData: {tls.crt: %[1]q, ca.crt: %[1]q, tls.key: %[2]q}`,
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: raw}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
}

// served is the certificate in a Deployment's pods.
func (h handle) served() string {
	return h.secret(h.field(`.spec.template.spec.volumes[?(@.name=="tls")].secret.secretName`)).value("tls.crt")
}

func isSignedBy(t *testing.T, certificate, ca string) bool {
	chain, err := cert.ParseCertsPEM([]byte(certificate))
	require.NoError(t, err)
	_, err = chain[0].Verify(x509.VerifyOptions{Roots: probe.Trusting(ca).RootCAs})
	return err == nil
}

func TestABadCertificateIsNamedAndNeverRolledOut(t *testing.T) {
	s := newSpace(t)
	secret, api := s.secret("certificate").selfSigned(s.host("keystone"), time.Hour), s.deployment("keystone-api")
	keystone := s.loneKeystone(`tls: {certSecretRef: {name: certificate}}`).waitReady()
	good := secret.value("tls.crt")
	assert.Equal(t, "https://"+s.host("keystone")+":5000", keystone.field(".status.endpoint"))

	secret.selfSigned(s.host("keystone"), -time.Minute)
	keystone.waitStalled("CertificateExpired", "Secret certificate", "spec.tls.certSecretRef")
	secret.selfSigned("other", time.Hour)
	keystone.waitStalled("CertificateInvalid", s.host("keystone"))
	secret.patch(`stringData: {tls.crt: %q}`, good)
	keystone.waitStalled("CertificateInvalid", "no matching certificate and key")
	assert.Equal(t, good, api.served())

	// Nothing but the clock tells of this one.
	secret.selfSigned(s.host("keystone"), 5*time.Second)
	keystone.waitStalled("CertificateExpired")
	secret.selfSigned(s.host("keystone"), time.Hour)
	assert.Equal(t, secret.value("tls.crt"), keystone.waitReady().deployment(api.id).served())

	s.secret("database").patch(`stringData: {ca.crt: junk}`)
	keystone.waitStalled("SecretKeyInvalid", "ca.crt", "Secret database")
}

func TestANewCAIsTrustedEverywhereBeforeItIsUsed(t *testing.T) {
	s := newSpace(t)
	cloud, bundle := s.cloud(`services: {%s}`, withGlance).waitReady(), s.secret("cloud-ca-bundle")
	keystone, glance, old := s.deployment("cloud-keystone-api"), s.deployment("cloud-glance-api"), bundle.value("ca.crt")
	skipTheWait := func() {
		// A pass that had read the bundle before would write its own time back.
		cloud.patch(`metadata: {annotations: {c5c3.io/paused: "true"}}`).waitFor("Paused", "Paused")
		bundle.patch(`metadata: {annotations: {c5c3.io/stage-since: %q}}`, time.Now().Add(-steps.Propagation).Format(time.RFC3339))
		cloud.patch(`metadata: {annotations: {c5c3.io/paused: null}}`)
	}

	s.secret("cloud-ca").delete()
	cloud.waitFor("CARenewed", "Renewing", "handed out")
	current := s.secret("cloud-ca").value("tls.crt")
	assert.Equal(t, old+current, glance.file("api-ca.crt"))

	// One that comes due meanwhile is held back.
	issued := s.secret("cloud-keystone-issued").delete()
	s.until(func() (bool, string) { return issued.value("ca.crt") == current, "it is not issued again" })
	cloud.waitReady().pass()
	assert.True(t, isSignedBy(t, keystone.served(), old))

	skipTheWait()
	cloud.waitFor("CARenewed", "Renewing", "dropped")
	assert.True(t, isSignedBy(t, keystone.served(), current) && isSignedBy(t, glance.served(), current))
	assert.Equal(t, old+current, glance.file("api-ca.crt"))

	skipTheWait()
	cloud.waitFor("CARenewed", "Done").waitReady()
	assert.Equal(t, current, glance.file("api-ca.crt"))
	assert.Equal(t, current, s.secret("cloud-admin-clouds").value("cacert"))
}

func TestAFailedRequestForTheCAIsMadeAgain(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`services: {%s}`, keystoneOnly).waitReady()

	s.object(certificateKind, "cloud-ca").patchStatus(`{lastFailureTime: %q, failedIssuanceAttempts: 1, conditions: [
		{type: Issuing, status: "False", reason: Failed, message: the key does not match}]}`, time.Now().Format(time.RFC3339))
	s.secret("cloud-ca").delete()
	cloud.waitFor("TLSReady", "IssueFailed", "Certificate cloud-ca: the key does not match")
	cloud.waitFor("CARenewed", "Renewing", "handed out")
}

func TestTLSIsSwitchedBothWays(t *testing.T) {
	s := newSpace(t)
	cloud, api := s.cloud(`services: {placement: {enabled: false}, glance: {enabled: false}, nova: {enabled: false}}`).waitReady(), s.deployment("cloud-neutron-api")
	members := s.object(steps.StatefulSetKind, "cloud-ovn-nb")
	ca, first := s.secret("cloud-ca-bundle").value("ca.crt"), members.field(".metadata.uid")

	// The broker's Secret is switched at once, and the rest cannot be yet.
	s.change(func(w *world) { w.databaseDown = true })
	cloud.patch(`spec: {global: {tls: {enabled: false}}}`)
	s.object(catalog.Neutron.GroupVersionKind(), "cloud-neutron").waitFor("Paused", "Held", "ControlPlane cloud has switched TLS")
	s.change(func(w *world) { w.databaseDown = false })
	cloud.waitReady().pass()
	// The namespace's name is random, and may spell a word.
	assert.NotRegexp(t, `https|ssl|cafile|:5671`, strings.ReplaceAll(api.file("neutron.conf")+api.file("database.cnf"), s.name, ""))
	assert.Empty(t, s.names(certificateKind))
	assert.NotEqual(t, first, members.field(".metadata.uid"), "its members restart together")
	assert.Contains(t, s.object(korcKind("Endpoint"), "cloud-neutron-internal").field(".spec.resource.url"), "http://")

	cloud.patch(`spec: {global: {tls: null}}`).waitReady()
	assert.NotRegexp(t, `http:|tcp:|:5672`, api.file("neutron.conf"))
	assert.Equal(t, ca, api.file("database-ca.crt"))
	assert.Equal(t, "true", s.object(mariadbKind("MariaDB"), "cloud-mariadb").field(".spec.tls.required"))
}

func TestPublicEndpoints(t *testing.T) {
	s := newSpace(t)
	cloud, glance := s.cloud(`services: {%s}, global: {expose: {domain: a.example, ingress: {className: edge}}}`, withGlance).waitReady(), s.object(glanceKind, "cloud-glance")
	endpoint, ingress := s.object(korcKind("Endpoint"), "cloud-glance-public"), s.object(testenv.Kind("networking.k8s.io/v1", "Ingress"), "cloud-glance-public")
	assert.Equal(t, "https://glance.a.example", endpoint.field(".spec.resource.url"))
	assert.Equal(t, "https://keystone.a.example/v3", cloud.field(".status.publicEndpoint"))
	assert.Contains(t, s.secret("cloud-admin-clouds").value("clouds.yaml"), "auth_url: https://keystone.a.example/v3")
	for _, login := range []string{"admin", "k-orc", "glance"} {
		assert.Contains(t, s.secret("cloud-"+login+"-clouds").value("clouds.yaml"), "endpoint_type: internal", "K-ORC needs no public endpoint")
	}
	assert.Equal(t, "edge", ingress.field(".spec.ingressClassName"))
	assert.True(t, isSignedBy(t, s.secret(ingress.field(".spec.tls[0].secretName")).value("tls.crt"), s.secret("cloud-admin-clouds").value("cacert")))
	glance.waitFor("Exposed", "NotAdmitted", "Ingress cloud-glance-public")
	ingress.patchStatus(`{loadBalancer: {ingress: [{ip: 192.0.2.1}]}}`)
	glance.waitFor("Exposed", "Done")

	served := s.secret("cloud-public-tls").value("tls.crt")
	cloud.patch(`spec: {global: {tls: {issuerRef: {name: absent, kind: ClusterIssuer}}}}`).waitStalled("IssuerMissing", "ClusterIssuer absent")
	assert.Equal(t, "2/2", cloud.field(".status.readyServices"))
	assert.Equal(t, served, s.secret("cloud-public-tls").value("tls.crt"))

	cloud.patch(`spec: {global: {tls: null, expose: {ingress: null, port: 8443, gateway: {name: edge, sectionName: https}}}}`).waitReady()
	ingress.waitGone()
	assert.Equal(t, "https://glance.a.example:8443", endpoint.field(".spec.resource.url"))
	route := s.object(testenv.Kind("gateway.networking.k8s.io/v1", "HTTPRoute"), "cloud-glance-public")
	assert.Equal(t, "https", route.field(".spec.parentRefs[0].sectionName"))
	assert.Equal(t, s.host("cloud-glance"), s.object(testenv.Kind("gateway.networking.k8s.io/v1", "BackendTLSPolicy"), route.id).field(".spec.validation.hostname"))

	cloud.patch(`spec: {global: {expose: {port: null, gateway: null}}}`)
	s.cloud(`services: {glance: {expose: null}, %s}, global: {expose: {host: "2001:db8::1", loadBalancer: {}}}`, withGlance).waitReady()
	assert.Equal(t, "https://[2001:db8::1]:5000/v3", cloud.field(".status.publicEndpoint"))
	assert.Equal(t, "5000", s.object(steps.ServiceKind, "cloud-keystone-public").field(".spec.ports[0].port"))
	route.waitGone()

	for expose, words := range map[string]string{
		`{}`: "exactly one of domain and host", `{host: a}`: "needs loadBalancer", `{domain: "*.a"}`: "domain",
		`{domain: a, ingress: {}, loadBalancer: {}}`: "at most one", `{host: "a b", loadBalancer: {}}`: "host name or an IP address",
	} {
		assert.ErrorContains(t, s.object(controlPlaneKind, "other").tryApply(`spec: {global: {expose: `+expose+`}}`), words)
	}
}

func TestNetworkPoliciesGoAtOnceWhenDisabled(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`services: {%s}`, keystoneOnly).waitReady()
	assert.Equal(t, "cloud-keystone-keystone-pods cloud-mariadb cloud-memcached", strings.Join(s.names(steps.NetworkPolicyKind), " "))

	// They may be the reason why it does not answer.
	s.change(func(w *world) { w.databaseDown = true })
	cloud.patch(`spec: {global: {networkPolicy: {enabled: false}}}`)
	s.object(steps.NetworkPolicyKind, "cloud-mariadb").waitGone()
	s.change(func(w *world) { w.databaseDown = false })
	cloud.waitReady()
	assert.Empty(t, s.names(steps.NetworkPolicyKind))
}
