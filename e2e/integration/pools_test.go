package integration

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

var (
	poolKind    = testenv.Kind("c5c3.io/v1alpha1", "HypervisorPool")
	nodeKind    = testenv.Kind("v1", "Node")
	chassisKind = ovnKind.GroupVersion().WithKind("OVNChassis")
)

const poolsReady, nodesSettled = commonv1.ConditionPoolsReady, commonv1.ConditionNodesSettled

// pool is a second real cluster, behind a proxy that can be cut off and that checks a token.
type pool struct {
	handle
	there  *site
	secret handle
	proxy  *httptest.Server
	cut    atomic.Bool
	token  atomic.Value
}

func newPool(t *testing.T, nodes int, users ...space) *pool {
	cluster, err := testenv.Start()
	t.Cleanup(func() { assert.NoError(t, cluster.Stop()) })
	require.NoError(t, err)
	p := &pool{there: &site{Cluster: cluster}}
	p.node(t, testenv.Node).delete()
	for i := range nodes {
		require.NoError(t, cluster.AddNode(fmt.Sprint("hv", i), fmt.Sprint("192.0.2.", 10+i)))
	}

	target, err := url.Parse(cluster.Config.Host)
	require.NoError(t, err)
	forward := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) {
		w.WriteHeader(http.StatusBadGateway)
	}}
	forward.Transport, err = rest.TransportFor(cluster.Config)
	require.NoError(t, err)
	p.proxy = httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p.cut.Load() || r.Header.Get("Authorization") != "Bearer "+p.token.Load().(string) {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		r.Header.Del("Authorization")
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		p.cut.Store(true)
		p.proxy.CloseClientConnections()
		p.proxy.Close()
	})

	operators := shared.space(t)
	p.secret = operators.secret("kubeconfig")
	p.renew("first")
	var names []string
	for _, user := range users {
		names = append(names, user.name)
		user.change(func(w *world) {
			for i := range nodes {
				w.compute.hosts[fmt.Sprint("hv", i)] = &computeHost{cell: "cell1", disabledFor: "New compute service disabled due to config option."}
			}
		})
	}
	p.handle = space{shared, t, ""}.object(poolKind, operators.name).
		apply(`spec: {kubeconfigSecretRef: {name: kubeconfig, namespace: %s}, namespaces: [%s]}`, operators.name, strings.Join(names, ","))
	return p
}

func (p *pool) renew(token string) {
	p.token.Store(token)
	p.proxy.CloseClientConnections()
	p.secret.apply(`stringData: {kubeconfig: '{current-context: c, contexts: [{name: c, context: {cluster: a, user: u}}],
  clusters: [{name: a, cluster: {server: "%s", insecure-skip-tls-verify: true}}], users: [{name: u, user: {token: %s}}]}'}`, p.proxy.URL, token)
}

func (p *pool) node(t *testing.T, name string) handle {
	return space{p.there, t, ""}.object(nodeKind, name)
}

func (p *pool) agentsOf(s space) space { return space{p.there, s.t, s.agents().name} }

func (p *pool) nodesOf(s space) []string {
	return space{p.there, s.t, ""}.names(nodeKind, client.MatchingLabels{commonv1.CloudLabel: s.name})
}

func (p *pool) waitNodes(s space, want ...string) {
	s.t.Helper()
	s.until(func() (bool, string) {
		return slices.Equal(p.nodesOf(s), want), fmt.Sprintf("%s has %s, want %s; %s", s.name, p.nodesOf(s), want, s.object(novaKind, "cloud-nova").field(".status"))
	})
}

func (p *pool) cloud(s space, compute, more string) handle {
	return s.cloud(`compute: {hypervisorClusters: [%s], access: {type: ClusterIP}, %s}, %s`, p.id, compute, more)
}

func (s space) hosts() (hosts map[string]computeHost) {
	hosts = map[string]computeHost{}
	s.change(func(w *world) {
		for name, h := range w.compute.hosts {
			hosts[name] = *h
		}
	})
	return hosts
}

func TestAgentsRunInAPoolAndOutliveItsAbsence(t *testing.T) {
	s := newSpace(t)
	p := newPool(t, 2, s)
	cloud := s.cloud(`compute: {hypervisorClusters: [%s]}, infrastructure: {rabbitmq: {replicas: 3}}`, p.id).waitReady().waitFor(poolsReady, "NoAddress", "spec.compute.access")
	assert.Empty(t, p.nodesOf(s))
	for i, name := range slices.DeleteFunc(s.names(steps.ServiceKind), func(name string) bool { return !strings.HasSuffix(name, "-pools") }) {
		s.object(steps.ServiceKind, name).patchStatus(`{loadBalancer: {ingress: [{ip: 198.51.100.%d}]}}`, i+1)
	}
	cloud.waitFor(poolsReady, "Done")
	p.waitField(".status.freeNodes", "0")
	assert.Equal(t, "2", cloud.field(".status.pools[0].nodes"))
	assert.Equal(t, computeHost{cell: "cell1", inZone: true}, s.hosts()["hv1"])
	assert.Contains(t, s.object(certificateKind, "cloud-hypervisors").field(".spec.ipAddresses"), "192.0.2.11")
	chassis := s.object(chassisKind, "hv1").waitReady()
	assert.Equal(t, "192.0.2.11", chassis.field(".spec.encapsulation.ip"))

	agents := p.agentsOf(s)
	compute := agents.object(steps.DaemonSetKind, "cloud-nova-compute")
	assert.Contains(t, compute.field(".spec.template.spec.hostAliases"), s.host("cloud-rabbitmq-server-2.cloud-rabbitmq-nodes"))
	assert.Empty(t, agents.object(steps.DaemonSetKind, "cloud-nova-libvirt").field(".spec.template.spec.hostAliases"))
	for _, name := range agents.names(steps.SecretKind) {
		for key := range agents.secret(name).find().Object["data"].(object) {
			for _, secret := range []string{s.secret("cloud-nova-database").value("password"), s.secret("cloud-nova-app-credential").value("secret")} {
				assert.NotContains(t, agents.secret(name).value(key), secret, "%s of %s", key, name)
			}
		}
	}

	// The old broker user has to outlast the pool's absence, since the nodes there still have it.
	p.cut.Store(true)
	p.proxy.CloseClientConnections()
	p.waitFor("Ready", "Unreachable")
	chassis.waitFor("Ready", "Unreachable")
	before := len(s.world().changes)
	s.object(rotationKind, "broker").apply(`spec: {targetServiceUser: nova, rotationType: messaging, gracePeriodDays: 0}`).patch(`metadata: {annotations: {c5c3.io/rotate: now}}`)
	cloud.waitFor("CredentialsRotated", "RollingOut", "every pool")
	s.until(func() (bool, string) {
		return strings.Contains(s.deployment("cloud-nova-api").file("nova.conf"), "nova_r1"), "the API has the old user"
	})
	cloud.waitReady().waitFor(poolsReady, "Unreachable", p.id).pass()
	assert.NotRegexp(t, `drop|(?i)delete`, strings.Join(s.world().changes[before:], "\n"))
	assert.Equal(t, "2", cloud.field(".status.pools[0].nodes"))

	p.renew("second")
	p.cut.Store(false)
	s.object(rotationKind, "broker").waitField(".status.phase", "Idle")
	assert.Contains(t, compute.file("nova.conf"), "nova_r1")
	assert.Len(t, slices.DeleteFunc(agents.names(steps.SecretKind), func(name string) bool { return !strings.HasPrefix(name, compute.id) }), 1, "the old files are pruned")

	p.node(t, "hv1").delete()
	require.NoError(t, p.there.Client.DeleteAllOf(t.Context(), &corev1.Pod{}, client.InNamespace(agents.name), client.MatchingFields{"spec.nodeName": "hv1"}))
	chassis.waitGone()
	s.until(func() (bool, string) { return s.hosts()["hv1"] == computeHost{}, "hv1 still has its service" })
	assert.Contains(t, s.world().changes, "delete chassis hv1")

	cloud.patch(`spec: {compute: null}`)
	p.waitNodes(s)
	space{p.there, t, ""}.object(namespaceKind, agents.name).waitGone()
	cloud.waitField(".status.pools", "").waitReady()
	s.object(steps.ServiceKind, "cloud-sb-pools").waitGone()
	assert.Equal(t, []string{testenv.Node}, slices.Collect(maps.Keys(s.hosts())))
	assert.False(t, s.world().compute.hasZone)
}

func TestCloudsShareAPoolByNode(t *testing.T) {
	a, b, outsider := newSpace(t), shared.space(t), shared.space(t)
	p := newPool(t, 3, a, b)
	const small = `global: {tls: {enabled: false}}`
	p.cloud(outsider, "", small).waitStalled("PoolRefused", p.id, outsider.name)
	first, second := p.cloud(a, "maxNodesPerPool: 2", small), p.cloud(b, "maxNodesPerPool: 2", small)
	p.waitField(".status.freeNodes", "0")
	if len(p.nodesOf(a)) < 2 {
		a, b, first, second = b, a, second, first
	}
	first.waitFor(poolsReady, "Done").waitField(".status.pools[0].nodes", "2")
	second.waitFor(poolsReady, "Done").waitField(".status.pools[0].nodes", "1")
	assert.Empty(t, p.agentsOf(outsider).names(steps.SecretKind))

	mine, theirs := p.nodesOf(a), p.nodesOf(b)
	a.change(func(w *world) {
		w.compute.servers = map[string]*server{"1": {host: mine[0]}, "2": {host: mine[1]}, "3": {host: mine[1]}}
	})
	first.patch(`spec: {compute: {maxNodesPerPool: 1}}`).waitFor(nodesSettled, "Releasing", mine[0])
	a.until(func() (bool, string) { return a.hosts()[mine[0]].disabledFor != "", "it still takes servers" })
	a.object(novaKind, "cloud-nova").pass()
	assert.Equal(t, mine, p.nodesOf(a))

	p.node(t, mine[1]).patch(`{metadata: {labels: {c5c3.io/cloud: null}}, spec: {unschedulable: true}}`)
	p.waitNodes(a, mine...)
	p.node(t, mine[1]).patch(`spec: {unschedulable: false}`)

	a.change(func(w *world) { delete(w.compute.servers, "1") })
	p.waitNodes(b, slices.Sorted(slices.Values(append(theirs, mine[0])))...)
	assert.NotContains(t, a.hosts(), mine[0])

	// A pool that becomes dedicated goes to no one while it is shared.
	p.patch(`spec: {dedicated: true}`)
	first.waitFor(poolsReady, "PoolTaken")
	second.waitFor(poolsReady, "PoolTaken").delete().waitGone()
	p.waitNodes(b)
	p.waitField(".status.claimedBy", a.name)
	p.cloud(b, "", small).waitFor(poolsReady, "PoolTaken")
	assert.Empty(t, p.nodesOf(b))
}

func TestADrainIsHeldUntilTheNodeIsEmpty(t *testing.T) {
	s := newSpace(t)
	p := newPool(t, 1, s)
	cloud := p.cloud(s, "", `global: {tls: {enabled: false}}`).waitReady().waitFor(poolsReady, "Done")
	s.change(func(w *world) { w.compute.servers["0"] = &server{host: testenv.Node} })
	cloud.patch(`spec: {compute: {localNodes: false}}`).waitFor(nodesSettled, "Releasing", testenv.Node).waitReady()
	assert.Len(t, s.agents().names(steps.DaemonSetKind), 5)
	s.change(func(w *world) { clear(w.compute.servers) })
	s.agents().object(steps.DaemonSetKind, "cloud-ovn-ovs").waitGone()
	assert.NotContains(t, s.hosts(), testenv.Node)

	guard := p.agentsOf(s).only(podKind, "guard").waitField(".status.phase", "Running")
	err := guard.Client.SubResource("eviction").Create(t.Context(), &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: guard.name, Name: guard.id}}, &policyv1.Eviction{}, client.DryRunAll)
	require.True(t, apierrors.IsTooManyRequests(err), "%v", err)

	migrations := func() int { return strings.Count(strings.Join(s.world().changes, "\n"), "POST servers/") }
	s.change(func(w *world) {
		for id, state := range map[string]string{"1": "active", "2": "paused", "3": "active", "4": "stopped"} {
			w.compute.servers[id] = &server{host: "hv0", state: state}
		}
	})
	node := p.node(t, "hv0").patch(`spec: {unschedulable: true}`)
	cloud.waitFor(nodesSettled, "ServerStuck", `"vm-4" (4): it is stopped`)
	s.object(novaKind, "cloud-nova").pass()
	assert.Contains(t, s.hosts()["hv0"].disabledFor, "cordoned")
	assert.Equal(t, 2, migrations(), "the budget")

	s.change(func(w *world) { w.compute.servers["1"].task, w.compute.servers["2"] = "", &server{} })
	cloud.waitFor(nodesSettled, "ServerStuck", `"vm-1" (1): its migration failed`).waitReady()
	// That pass may have counted the migrations before the change, and listed the servers after it.
	s.object(novaKind, "cloud-nova").pass()
	assert.Equal(t, 3, migrations())
	assert.NotNil(t, guard.find())

	s.change(func(w *world) { clear(w.compute.servers) })
	guard.waitGone()
	node.patch(`spec: {unschedulable: false}`)
	p.agentsOf(s).only(podKind, "guard")
	s.until(func() (bool, string) { return s.hosts()["hv0"].disabledFor == "", "it is still disabled" })

	s.change(func(w *world) { w.compute.hosts["hv0"].disabledFor = "a person's reason" })
	nova := s.object(novaKind, "cloud-nova").poke().waitField(".status.hypervisors[0].state", "Closed")
	nova.pass()
	assert.Equal(t, "a person's reason", s.hosts()["hv0"].disabledFor)
}

func TestABrokenCellHoldsUpNoOther(t *testing.T) {
	s := newSpace(t)
	p := newPool(t, 1, s)
	s.change(func(w *world) { w.compute.hosts["hv0"].cell, w.compute.brokenDatabase = "two", "nova_three" })
	cells := func(list string) handle {
		return p.cloud(s, "", `global: {tls: {enabled: false}}, services: {nova: {cells: [`+strings.ReplaceAll(list, "POOL", "computeRef: {name: "+p.id+"}")+`]}}`)
	}
	cloud := cells(`{name: cell1}, {name: three}, {name: two, POOL}`).waitReady().waitFor(poolsReady, "Done").waitFor("CellsReady", "DatabaseUnreachable", "cell three")
	nova := s.object(novaKind, "cloud-nova").waitField(".status.cells[*].status", "Ready Pending Ready")
	assert.Equal(t, "1 0 1", nova.field(".status.cells[*].computeNodes"))
	assert.Regexp(t, `rabbit://nova-two:.*/nova-two\n`, p.agentsOf(s).object(steps.DaemonSetKind, "cloud-nova-compute").file("nova.conf"))
	assert.Contains(t, s.deployment("cloud-nova-conductor-two").file("cell.conf"), "/nova_two?")

	api := s.deployment("cloud-nova-api").field(".metadata.generation")
	s.change(func(w *world) { w.compute.brokenDatabase = "" })
	cloud.waitFor("CellsReady", "Done").waitReady()
	assert.NotEqual(t, api, s.deployment("cloud-nova-api").field(".metadata.generation"), "it reads the cells only at its start")

	cells(`{name: cell1}, {name: three, POOL}, {name: two}`).waitFor(poolsReady, "InvalidSpec", "cannot move to three")
	cells(`{name: cell1}, {name: three}`).waitStalled("DataAtRisk", "cell two", "hv0")
	nova.pass()
	assert.Equal(t, "two", nova.field(".status.pools[0].cell"))
	cells(`{name: cell1}, {name: two, POOL}`).waitReady()
	s.deployment("cloud-nova-conductor-three").waitGone()
	nova.waitField(".status.cells[*].name", "cell1 two")
}

func TestTheOperatorsOwnClusterIsNoPool(t *testing.T) {
	s := newSpace(t)
	kubeconfig, err := os.ReadFile(s.Kubeconfig)
	require.NoError(t, err)
	s.secret("kubeconfig").apply(`stringData: {kubeconfig: %q}`, kubeconfig)
	own := space{shared, t, ""}.object(poolKind, s.name).apply(`spec: {kubeconfigSecretRef: {name: kubeconfig, namespace: %s}}`, s.name)
	own.waitStalled("KubeconfigInvalid", "own cluster")
	own.patch(`spec: {namespaces: [%s]}`, s.name).waitStalled("KubeconfigInvalid", "a cloud's owner can read it")
}
