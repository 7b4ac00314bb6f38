package injector

import (
	"context"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
)

const chart, zone, block = "../../charts/labels-injector", corev1.LabelTopologyZone, "kubernetes.metal.cloud.sap/bb"

func TestABadKeyIsNamed(t *testing.T) {
	_, err := NewManager(nil, manager.Options{}, []string{zone, "a b"})
	assert.ErrorContains(t, err, `"a b" is not the key of a label`)
}

// TestLabelsReachPods runs under the chart's own role and webhook, on a real API server.
func TestLabelsReachPods(t *testing.T) {
	require.NotEmpty(t, os.Getenv("KUBEBUILDER_ASSETS"), "run these tests with `make test`")
	dir := t.TempDir()
	output, err := exec.CommandContext(t.Context(), "helm", "template", chart, "--namespace=default").CombinedOutput()
	require.NoError(t, err, "%s", output)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "chart.yaml"), output, 0o600))
	for _, key := range []string{zone, block, corev1.LabelTopologyRegion, "kubernetes.metal.cloud.sap/name", "kubernetes.metal.cloud.sap/cluster"} {
		assert.Regexp(t, "--labels=.*"+key, string(output))
	}

	environment := &envtest.Environment{UseExistingCluster: new(false), WebhookInstallOptions: envtest.WebhookInstallOptions{Paths: []string{dir}}}
	admin, err := environment.Start()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, environment.Stop()) })
	kubeconfig := filepath.Join(dir, "kubeconfig")
	require.NoError(t, os.WriteFile(kubeconfig, environment.KubeConfig, 0o600))
	output, _ = exec.CommandContext(t.Context(), "kubectl", "--kubeconfig", kubeconfig, "--cache-dir", dir, "create", "--filename", filepath.Join(dir, "chart.yaml")).CombinedOutput()
	require.Equal(t, 1, strings.Count(string(output), "Error"), "only the webhook is there already: %s", output)

	c, err := client.New(admin, client.Options{})
	require.NoError(t, err)
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "node", Labels: map[string]string{zone: "a", block: "1", "other": "x"}}}
	require.NoError(t, c.Create(t.Context(), node))
	bind := func(name string, labels map[string]string) *corev1.Pod {
		pod := &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name, Labels: labels, Annotations: map[string]string{"own": "kept"}},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "a", Image: "a"}}},
		}
		require.NoError(t, c.Create(t.Context(), pod))
		require.NoError(t, c.SubResource("binding").Create(t.Context(), pod, &corev1.Binding{Target: corev1.ObjectReference{Name: node.Name}}))
		return pod
	}
	expect := func(pod *corev1.Pod, want map[string]string) {
		t.Helper()
		require.EventuallyWithT(t, func(collect *assert.CollectT) {
			var now corev1.Pod
			assert.NoError(collect, c.Get(t.Context(), client.ObjectKeyFromObject(pod), &now))
			assert.True(collect, maps.Equal(want, now.Labels), "%v", now.Labels)
			assert.Equal(collect, "kept", now.Annotations["own"])
		}, time.Minute, 50*time.Millisecond)
	}

	early := bind("while-it-is-down", nil)
	limited, hooks := rest.CopyConfig(admin), environment.WebhookInstallOptions
	limited.Impersonate.UserName = "system:serviceaccount:default:labels-injector"
	server := webhook.NewServer(webhook.Options{Host: hooks.LocalServingHost, Port: hooks.LocalServingPort, CertDir: hooks.LocalServingCertDir})
	mgr, err := NewManager(limited, manager.Options{WebhookServer: server}, []string{zone, block})
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- mgr.Start(ctx) }()
	defer func() {
		stop()
		assert.NoError(t, <-stopped)
	}()
	expect(early, map[string]string{zone: "a", block: "1"})

	watcher, err := client.NewWithWatch(admin, client.Options{})
	require.NoError(t, err)
	bound, err := watcher.Watch(ctx, &corev1.PodList{}, client.MatchingFields{"metadata.name": "late", nodeIndex: node.Name})
	require.NoError(t, err)
	defer bound.Stop()
	late := bind("late", map[string]string{block: "its-own"})
	assert.Equal(t, "a", (<-bound.ResultChan()).Object.(*corev1.Pod).Labels[zone], "in the first version that its kubelet sees")

	node.Labels = map[string]string{zone: "b"}
	require.NoError(t, c.Update(t.Context(), node))
	expect(early, map[string]string{zone: "b"})
	expect(late, map[string]string{zone: "b", block: "its-own"})
	node.Labels = nil
	require.NoError(t, c.Update(t.Context(), node))
	expect(early, nil)
}
