//go:build e2e

package suites

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

const zoneReader = `
apiVersion: v1
kind: Pod
metadata: {name: reader}
spec:
  restartPolicy: Never
  containers:
    - name: reader
      image: ghcr.io/c5c3/ovn:25.03
      command: [printenv, BLOCK]
      env: [{name: BLOCK, valueFrom: {fieldRef: {fieldPath: "metadata.labels['kubernetes.metal.cloud.sap/bb']"}}}]
`

func nodeLabelsReachPods(t *testing.T) {
	const block = "kubernetes.metal.cloud.sap/bb"
	run(t, "kubectl", inPool, "label", "nodes", "--all", "--overwrite", block+"=bb1")
	run(t, "helm", inPool, "install", "injector", "../../charts/labels-injector", "--wait")
	t.Cleanup(func() { run(t, "helm", inPool, "uninstall", "injector") })
	eventuallyOutput(t, command.New("kubectl", inPool, "get", "pods", "--all-namespaces", "--selector="+block+"=bb1"), "cloud-nova-compute")

	// The webhook fails open until kube-proxy on the API server's node knows its pod.
	address := run(t, "kubectl", inPool, "get", "service", "labels-injector", "--output=jsonpath={.spec.clusterIP}")
	eventuallyOutput(t, command.New("kubectl", inPool, "exec", agentOn(t, "node2", "neutron", "metadata-agent"), "--namespace", fixture.AgentsNamespace, "--",
		"bash", "-c", `: <"/dev/tcp/$0/443" && echo open`, address), "open")
	assert.NoError(t, cluster.Apply(t.Context(), []byte(zoneReader), inPool))
	t.Cleanup(func() { run(t, "kubectl", inPool, "delete", "pod", "reader") })
	eventuallyOutput(t, command.New("kubectl", inPool, "logs", "reader"), "bb1")
}
