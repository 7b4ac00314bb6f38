//go:build e2e

package suites

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/orchestrator/ledger"
)

func TestSecurity(t *testing.T) {
	if os.Getenv(fixture.LabVariable) != "" {
		t.Run("a printed clouds.yaml reaches the cloud through loopback only", hostReachesTheCloud)
		return
	}
	runInTurn(t, []cloudTest{
		// First, since the others connect from where no pod would.
		{"the NetworkPolicies let in what pods really do, and little else", policiesMatchConnections},
		{"each listener refuses plain text", listenersRefusePlainText},
		{"libvirt takes only hypervisors", libvirtTakesOnlyHypervisors},
		{"the database's clients verify it", databaseClientsVerify},
		{"the console proxy verifies guests", proxyVerifiesGuests},
		{"control-plane pods are restricted", podsAreRestricted},
		{"metrics need an authorised token", metricsAreGuarded},
		{"public endpoints follow one domain", endpointsFollowTheDomain},
		{"operators work within named namespaces", operatorsWorkInNamespaces},
		{"a store gets every secret, and gives it back", storeKeepsSecrets},
		{"no secret value is outside a Secret", secretsStaySecret},
	})
}

func podsAreRestricted(t *testing.T) {
	for _, namespace := range []string{fixture.Namespace, fixture.OperatorNamespace} {
		assert.Equal(t, "restricted", get[corev1.Namespace](t, namespace, "namespace", namespace).Labels["pod-security.kubernetes.io/enforce"])
		pods := get[corev1.PodList](t, namespace, "pods").Items
		require.NotEmpty(t, pods)
		for _, pod := range pods {
			for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
				assert.True(t, *container.SecurityContext.ReadOnlyRootFilesystem, "%s of %s", container.Name, pod.Name)
			}
		}
		// The label is in force, so the pods above were admitted under it.
		_, err := cluster.Output(t.Context(), "run", "unrestricted", "--namespace", namespace, "--image=none", "--dry-run=server")
		assert.ErrorContains(t, err, "violates PodSecurity")
	}
}

func metricsAreGuarded(t *testing.T) {
	namespace := scratchNamespace(t, "metrics")
	run(t, "kubectl", "create", "serviceaccount", "reader", "--namespace", namespace)
	token := run(t, "kubectl", "create", "token", "reader", "--namespace", namespace)
	status := func(url string, args ...string) string {
		return run(t, append([]string{"curl", "--insecure", "--silent", "--output", "/dev/null", "--write-out", "%{http_code}", url}, args...)...)
	}
	urlOf := func(chart string) string {
		return "https://" + chart + "-metrics." + fixture.OperatorNamespace + ".svc.cluster.local:8443/metrics"
	}
	for _, chart := range installedCharts(t) {
		assert.Equal(t, "401", status(urlOf(chart)), chart)
		assert.Equal(t, "401", status(urlOf(chart), "--oauth2-bearer", "wrong"), chart)
		assert.Equal(t, "403", status(urlOf(chart), "--oauth2-bearer", token), chart)
	}
	run(t, "kubectl", "create", "clusterrolebinding", namespace, "--clusterrole=nova-operator-metrics-reader", "--serviceaccount="+namespace+":reader")
	t.Cleanup(func() { run(t, "kubectl", "delete", "clusterrolebinding", namespace) })
	assert.Equal(t, "200", status(urlOf("nova-operator"), "--oauth2-bearer", token))
	assert.Equal(t, fmt.Sprint(http.StatusUnauthorized), status("https://"+serviceHost("rabbitmq")+":15691/metrics"))
}

func operatorsWorkInNamespaces(t *testing.T) {
	// Cortex's operator stays as it is, with what earlier suites left in its log.
	unlimited := func(chartOrPod string) bool { return strings.HasPrefix(chartOrPod, "cortex-operator") }
	limit := func(value string) {
		for _, chart := range slices.DeleteFunc(installedCharts(t), unlimited) {
			run(t, "helm", "upgrade", chart, filepath.Join(fixture.ChartsDir, chart), "--namespace", fixture.OperatorNamespace, "--reuse-values", "--set-json=namespaces="+value)
		}
		run(t, "kubectl", "rollout", "status", "deployment", "--namespace", fixture.OperatorNamespace, "--timeout="+changeTimeout.String())
	}
	t.Cleanup(func() { limit(`[]`) })
	limit(`["openstack", "openstack-agents"]`)
	waitForLeaders(t, fixture.OperatorNamespace)

	answer, _ := cluster.Output(t.Context(), "auth", "can-i", "get", "secrets", "--namespace=default", "--as=system:serviceaccount:c5c3-system:c5c3-operator")
	assert.NotContains(t, answer, "yes")
	for namespace, selector := range map[string]string{fixture.Namespace: component("placement", "api"), fixture.AgentsNamespace: component("neutron", "metadata-agent")} {
		old := podLives(t, namespace, selector)
		run(t, "kubectl", "delete", "deployments,daemonsets", "--namespace", namespace, selector)
		waitReplaced(t, namespace, old, selector)
	}
	patchCloud(t, `rotation: {gracePeriodDays: 2}`)
	waitCloudReady(t)
	patchCloud(t, `rotation: null`)
	waitCloudReady(t)
	for pod := range podLives(t, fixture.OperatorNamespace) {
		if !unlimited(pod) {
			assert.NotContains(t, run(t, "kubectl", "logs", pod, "--namespace", fixture.OperatorNamespace), "forbidden", pod)
		}
	}
}

// secretValues maps each password and key in a namespace to the place that holds it.
func secretValues(t *testing.T, namespace string) map[string]string {
	values := map[string]string{}
	for _, secret := range get[corev1.SecretList](t, namespace, "secrets").Items {
		for key, value := range secret.Data {
			place := secret.Name + "/" + key
			switch {
			case key == ledger.StateKey:
				book, err := ledger.Parse(secret.Data)
				require.NoError(t, err)
				for _, version := range book.Versions() {
					values[version.Password], values[version.Secret] = place, place
				}
			case strings.HasSuffix(key, ".key"):
				values[strings.Split(string(value), "\n")[1]] = place // A log would break the lines differently.
			case slices.Contains([]string{"password", "secret", "value", "key", "userKey", ".erlang.cookie", ledger.SecretKey}, key), strings.HasSuffix(secret.Name, "-keys"):
				values[string(value)] = place
			}
		}
	}
	delete(values, "")
	return values
}

func secretsStaySecret(t *testing.T) {
	values := secretValues(t, fixture.Namespace)
	require.Greater(t, len(values), 40)

	kinds := slices.DeleteFunc(strings.Fields(run(t, "kubectl", "api-resources", "--verbs=list", "--output=name")), func(kind string) bool { return kind == "secrets" })
	texts := map[string]string{"an object": run(t, "kubectl", "get", strings.Join(kinds, ","), "--all-namespaces", "--output=json")}
	var objects struct{ Items []struct{ Kind string } }
	require.NoError(t, json.Unmarshal([]byte(texts["an object"]), &objects))
	for _, kind := range []string{"ConfigMap", "Pod", "Event", "ControlPlane", "MariaDB", "CredentialRotation"} {
		require.Contains(t, objects.Items, struct{ Kind string }{kind})
	}
	for pattern, least := range map[string]int{"/var/log/pods/*/*/*": 40, "/var/log/libvirt/qemu/*": 1, "/proc/[0-9]*/cmdline": 40} {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.GreaterOrEqual(t, len(paths), least, pattern)
		for _, path := range paths {
			text, _ := os.ReadFile(path) // A process or a pod may be gone by now.
			texts[path] = string(text)
		}
	}
	for value, place := range values {
		for where, text := range texts {
			assert.False(t, strings.Contains(text, value) || strings.Contains(text, base64.StdEncoding.EncodeToString([]byte(value))), "%s holds %s", where, place)
		}
	}
	t.Logf("looked for %d values in %d objects, and in %d logs and command lines", len(values), len(objects.Items), len(texts)-1)
}

func databaseClientsVerify(t *testing.T) {
	const api = "deployment/cloud-placement-api"
	address := get[corev1.Service](t, fixture.Namespace, "service", mariaDB).Spec.ClusterIP
	assert.Equal(t, "connected", python(t, fixture.Namespace, api, "reach_database.py", "", serviceHost("mariadb")))
	assert.Contains(t, python(t, fixture.Namespace, api, "reach_database.py", "", address), "CERTIFICATE_VERIFY_FAILED")
	assert.Equal(t, "no password was sent", python(t, fixture.Namespace, api, "reach_database.py", ""))
}

func libvirtTakesOnlyHypervisors(t *testing.T) {
	const libvirt = "daemonset/cloud-nova-libvirt"
	uri := "qemu+tls://" + nodeAddress(t) + "/system"
	virsh := func(uri string) command.Command {
		return podCommand(fixture.AgentsNamespace, libvirt, "virsh", "--connect", uri, "list", "--name")
	}
	// The certificate gets the node's address after the pod has started.
	eventuallyOutput(t, virsh(uri), "instance-")

	other := secretData(t, fixture.Namespace, "cloud-ovn-tls")
	inPod(t, fixture.AgentsNamespace, libvirt, "mkdir", "-p", "/tmp/other")
	for file, key := range map[string]string{"cacert.pem": "ca.crt", "clientcert.pem": "tls.crt", "clientkey.pem": "tls.key"} {
		inPod(t, fixture.AgentsNamespace, libvirt, reading(other[key], "dd", "of=/tmp/other/"+file)...)
	}
	defer inPod(t, fixture.AgentsNamespace, libvirt, "rm", "-r", "/tmp/other")
	_, err := command.Output(t.Context(), command.Local{}, virsh(uri+"?pkipath=/tmp/other"))
	require.ErrorContains(t, err, "TLS confirmation")
	eventuallyOutput(t, command.New("kubectl", "logs", libvirt, "--namespace", fixture.AgentsNamespace, "--since=1m"), "not on the list of allowed clients")
}

func proxyVerifiesGuests(t *testing.T) {
	const proxy = "deployment/cloud-nova-console-proxy"
	assert.Equal(t, "verified", python(t, fixture.Namespace, proxy, "reach_console.py", "", nodeAddress(t), "/etc/c5c3-tls/ca.crt"))
	assert.Contains(t, python(t, fixture.Namespace, proxy, "reach_console.py", "", nodeAddress(t), "/etc/ssl/certs/ca-certificates.crt"), "CERTIFICATE_VERIFY_FAILED")
}
