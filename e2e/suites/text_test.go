//go:build e2e

package suites

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/testenv/awkward"
)

func osloReadsAnyText(t *testing.T) {
	// Each part has to fit into an argument.
	for texts := range slices.Chunk(awkward.Texts(5000), 500) {
		osloReads(t, texts)
	}
}

func osloReads(t *testing.T, texts []string) {
	want, options := map[string]string{}, osloconf.Options{}
	for i, text := range texts {
		name := fmt.Sprint("option", i)
		want[name], options[name] = text, text
	}
	file, err := osloconf.File{osloconf.Default: options}.Render()
	require.NoError(t, err)

	var have map[string]string
	require.NoError(t, json.Unmarshal([]byte(python(t, fixture.Namespace, "deployment/cloud-keystone-api", "read_config.py", file)), &have))
	assert.Equal(t, want, have)
}

// guestCloud has Keystone, Glance and Neutron, on the lab cloud's MariaDB, RabbitMQ and Memcached. Its agents select no node.
const guestCloud = `
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Secret, metadata: {name: sql}, stringData: {host: cloud-mariadb.openstack, username: root, password: %[1]q, ca.crt: %[5]q}}
- {apiVersion: v1, kind: Secret, metadata: {name: broker}, stringData: {host: cloud-rabbitmq.openstack, username: %[2]q, password: %[3]q, ca.crt: %[5]q}}
- apiVersion: v1
  kind: Secret
  metadata: {name: cache}
  stringData: {servers: cloud-memcached-0.cloud-memcached-members.openstack.svc.cluster.local, ca.crt: %[5]q, tls.crt: %[6]q, tls.key: %[7]q}
- {apiVersion: v1, kind: Secret, metadata: {name: guest-admin-password}, stringData: {password: %[4]q}}
- {apiVersion: v1, kind: Secret, metadata: {name: guest-glance-database-password}, stringData: {password: %[4]q}}
- {apiVersion: v1, kind: Secret, metadata: {name: guest-glance-user-password}, stringData: {password: %[4]q, applicationCredentialSecret: %[4]q}}
- {apiVersion: v1, kind: Secret, metadata: {name: guest-neutron-database-password}, stringData: {password: %[4]q}}
- {apiVersion: v1, kind: Secret, metadata: {name: guest-neutron-messaging-password}, stringData: {password: %[4]q}}
- {apiVersion: v1, kind: Secret, metadata: {name: guest-neutron-user-password}, stringData: {password: %[4]q}}
- apiVersion: c5c3.io/v1alpha1
  kind: ControlPlane
  metadata: {name: guest}
  spec:
    deletionPolicy: Delete
    infrastructure: {mariadb: {secretRef: {name: sql}}, rabbitmq: {secretRef: {name: broker}}, memcached: {secretRef: {name: cache}}}
    services: {placement: {enabled: false}, nova: {enabled: false}}
    ovn: {ovs: {nodeSelector: {no-such: label}}, controller: {nodeSelector: {no-such: label}}}
    network: {externalNetwork: "a b&c"}
`

func cloudOnExistingInfrastructure(t *testing.T) {
	const password = `-x a$b${c}$$ p@:/#%41,+ \'é"`
	namespace := scratchNamespace(t, "existing")
	broker := secretData(t, fixture.Namespace, "cloud-rabbitmq-default-user")
	cache := secretData(t, fixture.Namespace, "cloud-cache")
	apply(t, namespace, guestCloud, secretData(t, fixture.Namespace, "cloud-mariadb-root")["password"], broker["username"], broker["password"], password,
		bundle(t), cache["tls.crt"], cache["tls.key"])
	waitReadyIn(t, namespace, fixture.ControlPlanes, "guest")

	// Each answer needs the administrator's password, the service's credential and its database.
	openstack := clientOf(t, namespace, "guest")
	assert.Equal(t, "a b&c", openstack("network", "list", "--format=value", "--column=Name"))
	assert.Empty(t, openstack("image", "list", "--format=value"))
	assert.Equal(t, "connected", python(t, namespace, "deployment/guest-neutron-api", "reach_broker.py", ""))

	// The two clouds share a cache, in which the lab cloud's token now is.
	other := connect(t)
	demoServer(t, other)
	other.Identity.HTTPClient = httpClient(t, namespace, "guest")
	for _, url := range []string{"guest-keystone.%s.svc.cluster.local:5000/v3/projects", "guest-neutron.%s.svc.cluster.local:9696/v2.0/networks"} {
		_, err := other.Identity.Get(t.Context(), "https://"+fmt.Sprintf(url, namespace), new(any), nil) //nolint:bodyclose // Get closes what it decodes.
		assert.True(t, gophercloud.ResponseCodeIs(err, http.StatusUnauthorized), "another cloud's token: %v", err)
	}

	const ours = "SELECT schema_name FROM information_schema.schemata WHERE schema_name LIKE 'existing%%' UNION ALL SELECT user FROM mysql.user WHERE user LIKE 'existing%%'"
	vhosts := func() string {
		return inPod(t, fixture.Namespace, "cloud-rabbitmq-server-0", "rabbitmqctl", "list_vhosts")
	}
	assert.Len(t, strings.Fields(sql(t, ours)), 6)
	assert.Contains(t, vhosts(), "existing_guest_neutron")

	run(t, "kubectl", "delete", fixture.ControlPlanes, "guest", "--namespace", namespace, "--timeout="+changeTimeout.String())
	assert.Empty(t, sql(t, ours))
	assert.NotContains(t, vhosts(), "existing")
	catalogIsComplete(t)
}

func secretData(t *testing.T, namespace, name string) map[string]string {
	t.Helper()
	data := map[string]string{}
	for key, value := range get[corev1.Secret](t, namespace, "secret", name).Data {
		data[key] = string(value)
	}
	return data
}
