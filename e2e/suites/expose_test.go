//go:build e2e

package suites

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/gophercloud/gophercloud/v2/openstack/config/clouds"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/tokens"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/lib-common/probe"
)

const publicIssuer = `
apiVersion: v1
kind: List
items:
- {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: public}, spec: {selfSigned: {}}}
`

func publicEndpoints(t *testing.T, cloud *demo.Cloud) map[string]string {
	entries, err := cloud.Identity.GetAuthResult().(tokens.CreateResult).ExtractServiceCatalog()
	require.NoError(t, err)
	urls := map[string]string{}
	for _, entry := range entries.Entries {
		for _, endpoint := range entry.Endpoints {
			if endpoint.Interface == "public" {
				urls[entry.Name] = endpoint.URL
			}
		}
	}
	return urls
}

// askAsProxy does what an Ingress or a Gateway would: it verifies the backend under one name, and passes on the public one.
func askAsProxy(t *testing.T, backend, ca, verifiedName, publicHost string) string {
	client := demo.HTTPClient([]byte(ca), new(net.Dialer).DialContext)
	client.Transport.(*http.Transport).TLSClientConfig.ServerName = verifiedName
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+backend+"/v3", nil)
	require.NoError(t, err)
	request.Host = publicHost
	response, err := client.Do(request)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	var body struct {
		Version struct{ Links []struct{ Href string } }
	}
	require.NoError(t, json.NewDecoder(response.Body).Decode(&body))
	return body.Version.Links[0].Href
}

func endpointsFollowTheDomain(t *testing.T) {
	const keystone, object = "keystone.cloud.example", "cloud-keystone-public"
	t.Cleanup(func() {
		patchCloud(t, `global: {expose: null, tls: null}`)
		waitCloudReady(t)
		run(t, "kubectl", "delete", "issuers.cert-manager.io", "public", "--namespace", fixture.Namespace, "--ignore-not-found")
		assert.Contains(t, publicEndpoints(t, connect(t))["nova"], ".svc.")
		assert.Empty(t, run(t, "kubectl", "get", "ingresses,httproutes,backendtlspolicies", "--namespace", fixture.Namespace, "--output=name"))
	})

	patchCloud(t, `global: {expose: {domain: cloud.example}, tls: {issuerRef: {name: public}}}`)
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "Stalled", "IssuerMissing", "Issuer public")
	demoServer(t, connect(t))
	apply(t, fixture.Namespace, publicIssuer)
	waitCloudReady(t)
	assert.Subset(t, publicEndpoints(t, connect(t)), map[string]string{
		"keystone": "https://" + keystone + "/v3", "nova": "https://nova.cloud.example/v2.1", "glance": "https://glance.cloud.example",
		"neutron": "https://neutron.cloud.example", "placement": "https://placement.cloud.example",
	})
	assert.Contains(t, run(t, "openstack", "console", "url", "show", demo.Name), "https://nova-console-proxy.cloud.example/")

	ingress := get[networkingv1.Ingress](t, fixture.Namespace, "ingress", object)
	backend := ingress.Spec.Rules[0].HTTP.Paths[0].Backend.Service
	address := fmt.Sprintf("%s.%s.svc.cluster.local:%d", backend.Name, fixture.Namespace, backend.Port.Number)
	const nginx = "nginx.ingress.kubernetes.io/proxy-ssl-"
	ca := secretData(t, fixture.Namespace, strings.TrimPrefix(ingress.Annotations[nginx+"secret"], fixture.Namespace+"/"))["ca.crt"]
	assert.Equal(t, "https://"+keystone+"/v3/", askAsProxy(t, address, ca, ingress.Annotations[nginx+"name"], ingress.Spec.Rules[0].Host))
	public := secretData(t, fixture.Namespace, ingress.Spec.TLS[0].SecretName)
	pair, err := tls.X509KeyPair([]byte(public["tls.crt"]), []byte(public["tls.key"]))
	require.NoError(t, err)
	assert.Subset(t, pair.Leaf.DNSNames, []string{keystone, "nova-console-proxy.cloud.example"})
	assert.Error(t, verify(pair.Leaf, bundle(t)), "the private CA has signed the public names")

	patchCloud(t, `global: {expose: {gateway: {name: edge, namespace: edge}}}`)
	waitCloudReady(t)
	read := func(kind, path string) string {
		return run(t, "kubectl", "get", kind, object, "--namespace", fixture.Namespace, "--output=jsonpath="+path)
	}
	address = read("httproute", "{..backendRefs[0].name}."+fixture.Namespace+".svc.cluster.local:{..backendRefs[0].port}")
	assert.Equal(t, "https://"+keystone+"/v3/", askAsProxy(t, address, read("configmap", `{.data.ca\.crt}`), read("backendtlspolicy", "{..hostname}"), read("httproute", "{..hostnames[0]}")))
	assert.Empty(t, run(t, "kubectl", "get", "ingresses", "--namespace", fixture.Namespace, "--output=name"))

	patchCloud(t, `global: {expose: {gateway: null, loadBalancer: {}}}`)
	waitCloudReady(t)
	for host, service := range map[string]string{keystone: object, "nova-console-proxy.cloud.example": "cloud-nova-console-proxy-public"} {
		config := probe.Trusting(public["tls.crt"])
		config.ServerName = host
		connection, err := tls.Dial("tcp", get[corev1.Service](t, fixture.Namespace, "service", service).Spec.ClusterIP+":443", config)
		require.NoError(t, err, host)
		require.NoError(t, connection.Close())
	}
	demoServer(t, connect(t)) // The internal names still get the private certificate.
}

func hostReachesTheCloud(t *testing.T) {
	lab := os.Getenv(fixture.LabVariable)
	t.Cleanup(func() {
		run(t, lab, "exec", "--", "kubectl", "patch", fixture.ControlPlanes, fixture.Cloud, "--namespace", fixture.Namespace, "--type=merge", `--patch={"spec":{"global":{"expose":null}}}`)
	})
	auth, endpoints, config, err := clouds.Parse(clouds.WithCloudsYAML(strings.NewReader(run(t, lab, "clouds"))), clouds.WithCloudName("admin"))
	require.NoError(t, err)
	require.False(t, config.InsecureSkipVerify)

	ports := map[string]bool{}
	client := http.Client{Transport: &http.Transport{TLSClientConfig: config, DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		host, port, _ := net.SplitHostPort(address)
		if !net.ParseIP(host).IsLoopback() {
			return nil, fmt.Errorf("%s is not on loopback", address)
		}
		ports[port] = true
		return new(net.Dialer).DialContext(ctx, network, address)
	}}}
	cloud, err := demo.LogIn(t.Context(), client, auth, endpoints)
	require.NoError(t, err)
	server := demoServer(t, cloud)
	serverPort(t, cloud, server.ID)
	_, err = cloud.Image.Get(t.Context(), cloud.Image.ServiceURL("images"), new(any), nil) //nolint:bodyclose // Get closes what it decodes.
	require.NoError(t, err)
	consoleGreetsIn(t, cloud)
	assert.Len(t, ports, 5)

	table, err := os.ReadFile("/proc/net/tcp")
	require.NoError(t, err)
	for port := range ports {
		var number int
		_, _ = fmt.Sscan(port, &number)
		assert.Contains(t, string(table), fmt.Sprintf(" 0100007F:%04X 00000000:0000 0A ", number), "a listener on 127.0.0.1")
		assert.NotContains(t, string(table), fmt.Sprintf(" 00000000:%04X 00000000:0000 0A ", number), "a listener on every address")
	}
}
