//go:build e2e

package suites

import (
	"fmt"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// podGateway is the node's address on the pods' network.
const podGateway = "10.244.0.1"

// tracked reads a connection's client, and the pod and port that answered it.
var tracked = regexp.MustCompile(`src=(\S+) .* src=(\S+) dst=\S+ sport=(\d+) .*ASSURED`)

// policies evaluates NetworkPolicies, which the lab's network does not enforce.
type policies struct {
	t   *testing.T
	all []networkingv1.NetworkPolicy
}

func (p policies) matches(selector *metav1.LabelSelector, have map[string]string) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	require.NoError(p.t, err)
	return parsed.Matches(labels.Set(have))
}

func (p policies) of(pod corev1.Pod) []networkingv1.NetworkPolicy {
	return slices.DeleteFunc(slices.Clone(p.all), func(policy networkingv1.NetworkPolicy) bool {
		return policy.Namespace != pod.Namespace || !p.matches(&policy.Spec.PodSelector, pod.Labels)
	})
}

// allow takes a client on the node's network as a pod with an address and nothing else.
func (p policies) allow(client, server corev1.Pod, port int) bool {
	isPeer := func(peer networkingv1.NetworkPolicyPeer) bool {
		switch {
		case peer.IPBlock != nil:
			return netip.MustParsePrefix(peer.IPBlock.CIDR).Contains(netip.MustParseAddr(client.Status.PodIP))
		case peer.NamespaceSelector != nil:
			return client.Name != "" && p.matches(peer.NamespaceSelector, map[string]string{corev1.LabelMetadataName: client.Namespace}) && p.matches(peer.PodSelector, client.Labels)
		}
		return client.Namespace == server.Namespace && p.matches(peer.PodSelector, client.Labels)
	}
	for _, policy := range p.of(server) {
		for _, rule := range policy.Spec.Ingress {
			hasPort := slices.ContainsFunc(rule.Ports, func(open networkingv1.NetworkPolicyPort) bool { return open.Port.IntValue() == port })
			if (hasPort || len(rule.Ports) == 0) && (len(rule.From) == 0 || slices.ContainsFunc(rule.From, isPeer)) {
				return true
			}
		}
	}
	return false
}

func roleOf(pod corev1.Pod) string {
	if pod.Name == "" {
		return "hypervisor"
	}
	return strings.TrimSuffix(pod.Labels[workload.AppLabel]+"/"+pod.Labels[workload.ComponentLabel], "/")
}

func policiesMatchConnections(t *testing.T) {
	t.Cleanup(func() { patchCloud(t, `global: {networkPolicy: null}`) })
	patchCloud(t, `global: {networkPolicy: {hypervisorCIDRs: [%s/32, %s/32]}}`, nodeAddress(t), podGateway)
	waitCloudReady(t)
	// Some connections are made only on demand, and the operators' every so often.
	metadataReachesTheHypervisor(t)
	consoleGreets(t)
	run(t, "kubectl", "delete", "pods", "--all-namespaces", "--selector=app.kubernetes.io/name in (mariadb-operator,ovn-operator,neutron-operator)")
	var connections [][]string
	// The table forgets a connection ten seconds after it was reset.
	for end := time.Now().Add(probe.WhileHealthy + 15*time.Second); time.Now().Before(end); time.Sleep(3 * time.Second) {
		connections = append(connections, tracked.FindAllStringSubmatch(run(t, "conntrack", "--dump", "--proto", "tcp"), -1)...)
	}

	rules := policies{t, get[networkingv1.NetworkPolicyList](t, fixture.Namespace, "networkpolicies", "--all-namespaces").Items}
	byAddress, byRole := map[string]corev1.Pod{}, map[string]corev1.Pod{}
	for _, address := range []string{nodeAddress(t), podGateway} {
		byAddress[address] = corev1.Pod{Status: corev1.PodStatus{PodIP: address}}
	}
	for _, pod := range get[corev1.PodList](t, fixture.Namespace, "pods", "--all-namespaces", "--field-selector=status.phase=Running,spec.hostNetwork=false").Items {
		byAddress[pod.Status.PodIP] = pod
		if pod.Namespace == fixture.Namespace || pod.Namespace == fixture.OperatorNamespace {
			assert.NotEmpty(t, rules.of(pod), "policies for %s", pod.Name)
		}
	}
	for _, pod := range byAddress {
		byRole[roleOf(pod)] = pod
	}

	seen := map[string]bool{}
	for _, connection := range connections {
		client, known := byAddress[connection[1]]
		server, port := byAddress[connection[2]], connection[3]
		number, err := strconv.Atoi(port)
		require.NoError(t, err)
		// Kubernetes always lets a node reach its own pods, which is how the kubelet checks them.
		if known && server.Namespace == fixture.Namespace && client.Name != server.Name {
			seen[fmt.Sprintf("%s to %s", roleOf(client), port)] = rules.allow(client, server, number)
		}
	}
	t.Log("connections:", slices.Sorted(maps.Keys(seen)))
	for connection, allowed := range seen {
		assert.True(t, allowed, connection)
	}
	assert.Subset(t, slices.Collect(maps.Keys(seen)), []string{
		"nova/conductor to 3306", "nova/conductor to 5671", "keystone/api to 11211", "neutron/api to 6641", "ovn/northd to 6642", "hypervisor to 5671",
		"hypervisor to 6642", "hypervisor to 8775", "c5c3-operator to 15671", "glance-operator to 3306", "ovn-operator to 6642", "neutron-operator to 6641",
		"mariadb-operator to 3306",
	})

	for _, closed := range []struct {
		client, server string
		port           int
	}{
		{"placement/api", "ovn/nb", 6641}, {"placement/api", "cloud-rabbitmq/rabbitmq", 5671}, {"glance/api", "memcached/memcached", 11211},
		{"nova/api", "cloud-rabbitmq/rabbitmq", 15671}, {"neutron/api", "ovn/sb", 6644}, {"ovn/northd", "mariadb", 3306}, {"glance/api", "nova/metadata", 8775},
		{"hypervisor", "mariadb", 3306}, {"hypervisor", "ovn/nb", 6641}, {"k-orc", "mariadb", 3306}, {"nova/api", "cloud-rabbitmq/rabbitmq", epmdPort},
	} {
		require.Contains(t, byRole, closed.client)
		require.Contains(t, byRole, closed.server)
		assert.False(t, rules.allow(byRole[closed.client], byRole[closed.server], closed.port), "%+v", closed)
	}
}
