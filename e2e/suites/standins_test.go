//go:build e2e

package suites

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/gardener"
	"github.com/c5c3/c5c3/flux/tree"
	"github.com/c5c3/c5c3/lib-common/ceph"
)

const (
	firstNode           = "10.200.0.1"
	rookNamespace       = "rook-ceph"
	crossplaneNamespace = "crossplane-system"
)

func clientFor(t *testing.T, kubeconfig []byte) client.Client {
	config, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	require.NoError(t, err)
	c, err := client.New(config, client.Options{})
	require.NoError(t, err)
	return c
}

// simulate acts once on each generation of a kind's objects, and gives them the status that act returns, with $generation filled in.
func simulate(t *testing.T, c client.Client, kind schema.GroupVersionKind, act func(context.Context, *unstructured.Unstructured) (string, error)) {
	ctx := t.Context()
	round := func() error {
		var list unstructured.UnstructuredList
		list.SetGroupVersionKind(kind)
		failures := c.List(ctx, &list)
		for _, object := range list.Items {
			if seen, _, _ := unstructured.NestedInt64(object.Object, "status", "observedGeneration"); seen == object.GetGeneration() {
				continue
			}
			status, err := act(ctx, &object)
			patch, syntax := yaml.YAMLToJSON([]byte("status: " + strings.ReplaceAll(status, "$generation", fmt.Sprint(object.GetGeneration()))))
			if err = errors.Join(err, syntax); err == nil {
				err = c.Status().Patch(ctx, &object, client.RawPatch(types.MergePatchType, patch))
			}
			failures = errors.Join(failures, err)
		}
		return failures
	}
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(3 * time.Second) {
			if err := round(); err != nil && ctx.Err() == nil {
				t.Logf("the stand-in for %s will try again: %v", kind.Kind, err)
			}
		}
	})
}

// startGardener hands out the lab's first cluster as the control plane's Shoot, and its second as every other.
func startGardener(t *testing.T) {
	first := []byte(run(t, "kubectl", "config", "view", "--raw"))
	second, err := os.ReadFile(fixture.PoolKubeconfig)
	require.NoError(t, err)
	config, err := clientcmd.RESTConfigFromKubeConfig(first)
	require.NoError(t, err)
	handler, err := gardener.Handler(config, func(_ context.Context, shoot string) ([]byte, time.Duration, error) {
		if shoot == "lab-control-plane" {
			return first, time.Hour, nil
		}
		return second, time.Hour, nil
	})
	require.NoError(t, err)
	server := httptest.NewUnstartedServer(handler)
	require.NoError(t, server.Listener.Close())
	server.Listener, err = new(net.ListenConfig).Listen(t.Context(), "tcp", firstNode+":0")
	require.NoError(t, err)
	server.StartTLS()
	t.Cleanup(server.Close)

	run(t, "kubectl", "apply", "--filename=../internal/gardener/shoots.yaml")
	run(t, "kubectl", "wait", "--for=condition=Established", "--filename=../internal/gardener/shoots.yaml")
	require.NoError(t, cluster.Apply(t.Context(), fmt.Appendf(nil, `{apiVersion: v1, kind: List, items: [
  {apiVersion: v1, kind: Namespace, metadata: {name: %s}}, {apiVersion: v1, kind: Namespace, metadata: {name: %s}},
  {apiVersion: v1, kind: Secret, metadata: {namespace: %[2]s, name: gardener}, stringData: {kubeconfig: %q}}]}`,
		gardener.Namespace, crossplaneNamespace, gardener.Kubeconfig(server.URL))))
	simulate(t, clientFor(t, first), schema.FromAPIVersionAndKind("core.gardener.cloud/v1beta1", "Shoot"), func(_ context.Context, shoot *unstructured.Unstructured) (string, error) {
		return gardener.Healthy, gardener.Check(shoot)
	})
}

// startRook makes the pools and users of the second cluster's objects on the lab's real Ceph.
func startRook(t *testing.T) {
	kubeconfig, err := os.ReadFile(fixture.PoolKubeconfig)
	require.NoError(t, err)
	storage := clientFor(t, kubeconfig)
	require.NoError(t, cluster.Apply(t.Context(), fmt.Appendf(nil, `{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Namespace, metadata: {name: %s}},
  {apiVersion: v1, kind: ConfigMap, metadata: {namespace: %[1]s, name: rook-ceph-mon-endpoints}, data: {data: "a=%s:3300"}}]}`, rookNamespace, firstNode), inPool))
	for kind, act := range map[string]func(context.Context, *unstructured.Unstructured) (string, error){
		"CephCluster": describeCeph, "CephBlockPool": createPool, "CephClient": createCephUser,
	} {
		simulate(t, storage, ceph.RookKind(kind), act)
	}
}

func askCeph(ctx context.Context, args ...string) (string, error) {
	return cluster.Output(ctx, fixture.InCeph(append([]string{"ceph"}, args...)...)...)
}

func describeCeph(ctx context.Context, _ *unstructured.Unstructured) (string, error) {
	answer, err := askCeph(ctx, "status", "--format=json")
	var status struct {
		Health struct{ Status string }
		PGMap  struct {
			Total     int64 `json:"bytes_total"`
			Used      int64 `json:"bytes_used"`
			Available int64 `json:"bytes_avail"`
		}
	}
	err = errors.Join(err, yaml.Unmarshal([]byte(answer), &status))
	return fmt.Sprintf(`{phase: Ready, observedGeneration: $generation, ceph: {health: %s, capacity: {bytesTotal: %d, bytesUsed: %d, bytesAvailable: %d}}}`,
		status.Health.Status, status.PGMap.Total, status.PGMap.Used, status.PGMap.Available), err
}

func createPool(ctx context.Context, pool *unstructured.Unstructured) (string, error) {
	name := pool.GetName()
	copies, _, _ := unstructured.NestedInt64(pool.Object, "spec", "replicated", "size")
	for _, args := range [][]string{
		{"create", name},
		{"set", name, "size", strconv.FormatInt(copies, 10), "--yes-i-really-mean-it"},
		{"set", name, "compression_mode", tree.Text(pool, "spec", "parameters", "compression_mode")},
		{"application", "enable", name, tree.Text(pool, "spec", "application")},
	} {
		if _, err := askCeph(ctx, append([]string{"osd", "pool"}, args...)...); err != nil {
			return "", err
		}
	}
	return `{phase: Ready, observedGeneration: $generation}`, nil
}

func createCephUser(ctx context.Context, user *unstructured.Unstructured) (string, error) {
	name := user.GetName()
	args := []string{"auth", "get-or-create-key", "client." + name}
	caps, _, _ := unstructured.NestedStringMap(user.Object, "spec", "caps")
	for daemon, rights := range caps {
		args = append(args, daemon, rights)
	}
	key, err := askCeph(ctx, args...)
	if err == nil {
		err = cluster.Apply(ctx, fmt.Appendf(nil, `{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: rook-ceph-client-%s}, stringData: {userID: %[2]s, userKey: %q}}`,
			rookNamespace, name, key), inPool)
	}
	return `{phase: Ready, observedGeneration: $generation, info: {secretName: rook-ceph-client-` + name + `}}`, err
}
