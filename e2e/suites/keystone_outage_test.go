//go:build e2e

package suites

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/tokens"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

const identityCloud = `
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata: {name: small}
spec:
  infrastructure: {memcached: {replicas: %d}}
  services: {glance: {enabled: false}, neutron: {enabled: false}, nova: {enabled: false}}
`

func tokensOutliveACache(t *testing.T) {
	namespace := scratchNamespace(t, "cache")
	apply(t, namespace, identityCloud, 3)
	waitReadyIn(t, namespace, fixture.ControlPlanes, "small")
	provider, err := openstack.NewClient("https://small-keystone." + namespace + ".svc.cluster.local:5000/v3")
	require.NoError(t, err)
	provider.HTTPClient = httpClient(t, namespace, "small")
	err = openstack.Authenticate(t.Context(), provider, gophercloud.AuthOptions{
		Username: "admin", Password: secretData(t, namespace, "small-admin-password")["password"], DomainID: "default", TenantName: "admin",
	})
	require.NoError(t, err)
	identity, err := openstack.NewIdentityV3(provider, gophercloud.EndpointOpts{})
	require.NoError(t, err)

	validateDuring := func(limit time.Duration, fault func()) {
		lastSuccess, longestGap := time.Now(), time.Duration(0)
		stop := keepCalling(t, func(ctx context.Context) error {
			valid, err := tokens.Validate(ctx, identity, provider.Token())
			longestGap = max(longestGap, time.Since(lastSuccess))
			if valid {
				lastSuccess = time.Now()
			}
			return err
		})
		fault()
		calls, failures := stop()
		t.Logf("%d of %d validations failed; the longest time without a success was %s", len(failures), calls, longestGap)
		assert.Less(t, longestGap, limit, failures[:min(len(failures), 3)])
	}

	// Paused, or the pod would be back at once.
	run(t, "kubectl", "annotate", fixture.ControlPlanes, "small", "--namespace", namespace, "c5c3.io/paused=true")
	validateDuring(5*time.Second, func() {
		time.Sleep(2 * time.Second)
		run(t, "kubectl", "scale", "statefulset", "small-memcached", "--namespace", namespace, "--replicas=2")
		run(t, "kubectl", "wait", "pod/small-memcached-2", "--namespace", namespace, "--for=delete", "--timeout=1m")
		time.Sleep(75 * time.Second) // Clients try a dead server again within a minute.
	})

	// A frozen server refuses nothing, like one whose node is lost. Both that are left freeze, since a key may be on either.
	signalCaches := func(signal string) {
		for _, name := range []string{"small-memcached-0", "small-memcached-1"} {
			signalPod(t, get[corev1.Pod](t, namespace, "pod", name), signal)
		}
	}
	validateDuring(recovery, func() {
		signalCaches("SIGSTOP")
		time.Sleep(recovery + 10*time.Second)
		signalCaches("SIGCONT")
	})
}

func namespaceGoesWithoutKeystone(t *testing.T) {
	namespace := scratchNamespace(t, "outage")
	apply(t, namespace, identityCloud, 1)

	// Keystone restarts while K-ORC is creating users.
	eventually(t, cloudTimeout, func(ctx context.Context) error {
		objects, err := cluster.Output(ctx, "get", "projects.openstack.k-orc.cloud", "--namespace", namespace, "--output=name")
		if !strings.Contains(objects, "small-service") {
			return errors.New("K-ORC has no work yet")
		}
		return err
	})
	const api = "--selector=app.kubernetes.io/name=keystone,app.kubernetes.io/component=api"
	run(t, "kubectl", "delete", "pods", "--namespace", namespace, api, "--grace-period=1")
	waitReadyIn(t, namespace, fixture.ControlPlanes, "small")

	run(t, "kubectl", "annotate", keystones, "small-keystone", "--namespace", namespace, "c5c3.io/paused=true")
	run(t, "kubectl", "delete", "deployment", "--namespace", namespace, api, "--cascade=foreground")
	start := time.Now()
	deleteNamespace(t, namespace, 2*time.Minute)
	t.Logf("the namespace took %s to go", time.Since(start))
}
