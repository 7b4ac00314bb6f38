//go:build e2e

package suites

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

func TestGrowth(t *testing.T) {
	runInTurn(t, []cloudTest{
		{"a second cloud uses this one's Keystone and an existing database", adoptsWhatIsThere},
		{"the stores grow from one member to three", storesGrow},
		{"a Galera member that is stopped while it joins leaves at once", joinerLeaves},
		{"OVN outlives a member's volume and two restarts", ovnOutlivesAVolume},
		{"OVN shrinks to one member", ovnShrinks},
	})
}

func northbound(t *testing.T) (id, contents string) {
	status := inPod(t, fixture.Namespace, "cloud-ovn-nb-0", "ovs-appctl", "--target=/tmp/ovsdb-server.ctl", "cluster/status", "OVN_Northbound")
	return clusterID.FindString(status), inPod(t, fixture.Namespace, "cloud-ovn-nb-0", "ovn-nbctl", "--no-leader-only", "--db=unix:/tmp/db.sock", "ls-list")
}

func storesGrow(t *testing.T) {
	before, started := inventory(t, connect(t)), time.Now()
	patchCloud(t, `infrastructure: {mariadb: {replicas: 3}, rabbitmq: {replicas: 3}, memcached: {replicas: 3}}, ovn: {northbound: {replicas: 3}, southbound: {replicas: 3}}`)
	waitCloudReady(t)
	t.Logf("growing took %s", time.Since(started).Round(time.Second))

	assert.Equal(t, before, inventory(t, connect(t)))
	assert.Equal(t, "1", sqlIn(t, mariaDB+"-2", "SELECT COUNT(*) FROM nova.instances WHERE deleted = 0"))
	assert.Empty(t, run(t, "kubectl", "get", mariaDBs, mariaDB, "--namespace", fixture.Namespace, "--output=jsonpath={.spec.galera.recovery.forceClusterBootstrapInPod}"))
	queues := inPod(t, fixture.Namespace, "cloud-rabbitmq-server-0", "rabbitmqctl", "list_queues", "--vhost", "nova", "--silent", "name", "type", "members")
	assert.Contains(t, queues, "stream")
	for queue := range strings.Lines(queues) {
		assert.Equal(t, 3, strings.Count(queue, "rabbit@"), queue)
	}
	waitForQuorum(t, fixture.Namespace, "cloud-ovn-sb", "OVN_Southbound")
	bootsAnother(t)
}

func joinerLeaves(t *testing.T) {
	const member, namespace = mariaDB + "-2", "--namespace=" + fixture.Namespace
	run(t, "kubectl", "delete", "pvc", "storage-"+member, "galera-"+member, namespace, "--wait=false")
	run(t, "kubectl", "delete", "pod", member, namespace)
	eventuallyOutput(t, command.New("kubectl", "logs", member, namespace, "--container=mariadb"), "Requesting state transfer")
	require.NotContains(t, run(t, "kubectl", "logs", member, namespace, "--container=mariadb"), "JOINER -> JOINED", "it has joined already")
	run(t, "kubectl", "delete", "pod", member, namespace, "--timeout=20s") // It would be killed after thirty.
}

func ovnOutlivesAVolume(t *testing.T) {
	id, contents := northbound(t)
	run(t, "kubectl", "delete", "pvc/data-cloud-ovn-nb-0", "--namespace", fixture.Namespace, "--wait=false")
	replacePods(t, fixture.Namespace, component("ovn", "nb"))
	waitForQuorum(t, fixture.Namespace, "cloud-ovn-nb", "OVN_Northbound")
	waitCloudReady(t)
	idAfter, contentsAfter := northbound(t)
	assert.Equal(t, []string{id, contents}, []string{idAfter, contentsAfter})
}

func ovnShrinks(t *testing.T) {
	id, contents := northbound(t)
	started := time.Now()
	patchCloud(t, `ovn: null`)
	waitCloudReady(t)
	t.Logf("shrinking took %s", time.Since(started).Round(time.Second))

	// Alone, it must have a quorum after a restart too.
	replacePods(t, fixture.Namespace, "--selector=app.kubernetes.io/component in (nb,sb)")
	idAfter, contentsAfter := northbound(t)
	assert.Equal(t, []string{id, contents}, []string{idAfter, contentsAfter})
	eventually(t, changeTimeout, func(ctx context.Context) error {
		claims, err := command.Output(ctx, command.Local{}, command.New("kubectl", "get", "pvc", "--namespace", fixture.Namespace, "--output=name"))
		if err == nil && strings.Count(claims, "data-cloud-ovn") != 2 {
			return errors.New(claims)
		}
		return err
	})
	waitCloudReady(t)
	bootsAnother(t)
}

const adoptingCloud = `
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Secret
  metadata: {name: keystone}
  stringData: {authUrl: %[1]q, username: admin, password: %[2]q, project: admin, ca.crt: %[3]q}
- apiVersion: v1
  kind: Secret
  metadata: {name: database}
  stringData: {host: cloud-mariadb.openstack.svc.cluster.local, username: root, password: %[4]q, ca.crt: %[3]q}
- apiVersion: c5c3.io/v1alpha1
  kind: ControlPlane
  metadata: {name: second}
  spec:
    deletionPolicy: Delete
    global: {region: RegionTwo}
    infrastructure:
      keystone: {secretRef: {name: keystone}}
      mariadb: {secretRef: {name: database}}
    services: {placement: {database: {database: older}}, glance: {enabled: false}, neutron: {enabled: false}, nova: {enabled: false}}
`

func adoptsWhatIsThere(t *testing.T) {
	inPod(t, fixture.Namespace, mariaDB+"-0", "sh", "-c", `export MYSQL_PWD=$MARIADB_ROOT_PASSWORD; mariadb -uroot -e 'CREATE DATABASE older' && mariadb-dump -uroot placement | mariadb -uroot older`)
	t.Cleanup(func() { sql(t, "DROP DATABASE older") })
	theirs := run(t, "openstack", "region", "create", "--format=value", "--column=region", "RegionTwo")
	run(t, "openstack", "endpoint", "create", "--region", theirs, "placement", "public", "https://placement.example")
	rows := func() []string {
		return strings.Split(sql(t, `SELECT 'e', id, url, region_id FROM keystone.endpoint; SELECT 's', id, type, extra FROM keystone.service;
			SELECT 'p', id, name, enabled FROM keystone.project; SELECT 'u', u.id, l.name, u.enabled, p.password_hash FROM keystone.user u
			JOIN keystone.local_user l ON l.user_id = u.id JOIN keystone.password p ON p.local_user_id = l.id; SELECT 'r', uuid FROM older.resource_providers`), "\n")
	}
	before, namespace := rows(), scratchNamespace(t, "adopter")

	apply(t, namespace, adoptingCloud, controlPlane(t).Status.Endpoint, secretData(t, fixture.Namespace, "cloud-admin-password")["password"], bundle(t),
		secretData(t, fixture.Namespace, "cloud-mariadb-root")["password"])
	waitReadyIn(t, namespace, fixture.ControlPlanes, "second")
	waitForConditionIn(t, namespace, fixture.ControlPlanes, "second", "FieldsIgnored", "NoEffect", "https://placement.example")
	reader := &traffic{client: httpClient(t, namespace, "second"), token: connect(t).Identity.Token()}
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "https://second-placement."+namespace+".svc.cluster.local:8778/resource_providers", nil)
	require.NoError(t, err)
	request.Header.Set("X-Auth-Token", reader.token)
	providers, err := reader.send(request, nil)
	require.NoError(t, err)
	assert.Contains(t, fmt.Sprint(providers), sql(t, "SELECT uuid FROM older.resource_providers"))
	assert.Subset(t, rows(), before)

	run(t, "kubectl", "delete", fixture.ControlPlanes, "second", "--namespace", namespace, "--timeout="+changeTimeout.String())
	assert.Subset(t, rows(), before)
	assert.Empty(t, sql(t, "SELECT url FROM keystone.endpoint WHERE url LIKE '%%second-%%'"))
	assert.Empty(t, sql(t, "SELECT l.name FROM keystone.user u JOIN keystone.local_user l ON l.user_id = u.id WHERE u.enabled AND l.name LIKE 'adopter%%'"))
}
