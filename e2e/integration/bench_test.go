package integration

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/e2e/internal/figures"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

var (
	benchRuns    = flag.Int("runs", 3, "How often the fleets are measured.")
	benchSettled = flag.Duration("settled", 10*time.Minute, "How long a settled fleet's writes are counted.")
)

// bench is a cluster in which every child is ready at once.
type bench struct {
	*site
	*testing.B
	watcher client.WithWatch
}

// onBench first makes one cloud, so that the operators have started their watches.
func onBench(b *testing.B, measure func(bench)) {
	s := &site{}
	crds, err := ourCRDs()
	upstream, upstreamErr := pinnedCRDs()
	certManager, certManagerErr := moduleDir("github.com/cert-manager/cert-manager")
	require.NoError(b, errors.Join(err, upstreamErr, certManagerErr))
	s.Cluster, err = testenv.StartBare(append(append(crds, upstream...), certManager+"/deploy/crds")...)
	defer func() { require.NoError(b, s.Stop()) }()
	require.NoError(b, err)
	for _, o := range s.operators() {
		require.NoError(b, s.grantRole(o.Name))
	}
	watcher, err := client.NewWithWatch(s.Config, client.Options{})
	require.NoError(b, errors.Join(err, s.readyAtOnce(), s.startOperators()))
	on := bench{s, b, watcher}
	b.Logf("the first cloud of new operators: %.2f s", on.clouds(on.namespaces(1)...))
	measure(on)
}

func (b bench) record(key string, value float64) {
	b.Logf("%s: %.2f", key, value)
	require.NoError(b, figures.Bin.Record(key, value))
}

func (b bench) namespaces(count int) (names []string) {
	for range count {
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "bench-", Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"}}}
		require.NoError(b, b.Client.Create(b.Context(), namespace))
		names = append(names, namespace.Name)
	}
	return names
}

// until times from the start of act to the event that done accepts.
func (b bench) until(kind schema.GroupVersionKind, act func() error, done func(watch.EventType, *unstructured.Unstructured) bool, options ...client.ListOption) time.Duration {
	ctx, cancel := context.WithTimeout(b.Context(), 30*time.Minute)
	defer cancel()
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind)
	require.NoError(b, b.Client.List(ctx, list, options...))
	events, err := b.watcher.Watch(ctx, list, append(options, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: list.GetResourceVersion()}})...)
	require.NoError(b, err)
	defer events.Stop()
	started := time.Now()
	var acting errgroup.Group
	acting.Go(func() error {
		err := act()
		if err != nil {
			cancel()
		}
		return err
	})
	for event := range events.ResultChan() {
		if object, ok := event.Object.(*unstructured.Unstructured); ok && done(event.Type, object) {
			took := time.Since(started)
			require.NoError(b, acting.Wait())
			return took
		}
	}
	b.Fatalf("the watch of %s ended: %v", kind.Kind, errors.Join(acting.Wait(), ctx.Err()))
	return 0
}

// secondsToReady creates a resource in each namespace, all at once.
func (b bench) secondsToReady(kind schema.GroupVersionKind, name string, spec map[string]any, namespaces ...string) float64 {
	var creating errgroup.Group
	waiting := map[string]bool{}
	for _, namespace := range namespaces {
		waiting[namespace] = true
	}
	return b.until(kind, func() error {
		for _, namespace := range namespaces {
			creating.Go(func() error {
				resource, err := steps.Unstructured(kind, metav1.ObjectMeta{Namespace: namespace, Name: name}, spec)
				return errors.Join(err, b.Client.Create(b.Context(), resource))
			})
		}
		return creating.Wait()
	}, func(_ watch.EventType, resource *unstructured.Unstructured) bool {
		if steps.Condition(resource, "Ready").Status == metav1.ConditionTrue {
			delete(waiting, resource.GetNamespace())
		}
		return len(waiting) == 0
	}).Seconds()
}

func (b bench) clouds(namespaces ...string) float64 {
	return b.secondsToReady(controlPlaneKind, "cloud", map[string]any{}, namespaces...)
}

func (b bench) writesIn(namespace string) (count float64) {
	b.outside.in(namespace, func(w *world) {
		for _, request := range w.requests {
			if !strings.HasPrefix(request, "GET ") {
				count++
			}
		}
	})
	return count
}

func BenchmarkOne(b *testing.B) {
	onBench(b, func(b bench) {
		ref := func(field string) map[string]any {
			return map[string]any{field: map[string]any{"name": "login", "key": "password"}}
		}
		for _, namespace := range b.namespaces(5) {
			require.NoError(b, b.Client.Create(b.Context(), &corev1.Secret{
				ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "login"},
				StringData: map[string]string{"host": "mariadb." + namespace + ".svc", "username": "keystone", "password": "the-password"},
			}))
			spec := map[string]any{"database": map[string]any{"secretRef": map[string]any{"name": "login"}}, "bootstrap": ref("adminPasswordSecretRef")}
			b.record("keystone_seconds", b.secondsToReady(keystoneKind, "keystone", spec, namespace))
			time.Sleep(time.Second) // for the last Event
			b.record("keystone_writes", b.writesIn(namespace))
		}
	})
}

func BenchmarkCloud(b *testing.B) {
	onBench(b, func(b bench) {
		for _, namespace := range b.namespaces(5) {
			b.record("controlplane_seconds", b.clouds(namespace))
			time.Sleep(time.Second)
			b.Logf("with %.0f writes", b.writesIn(namespace))
		}
	})
}

// BenchmarkFleet gives each fleet a cluster of its own.
func BenchmarkFleet(b *testing.B) {
	for run := range *benchRuns {
		var ten float64
		onBench(b, func(b bench) { ten = b.clouds(b.namespaces(10)...) })
		onBench(b, func(b bench) {
			fleet := b.namespaces(100)
			hundred := b.clouds(fleet...)
			b.Logf("10 clouds: %.1f s; 100 clouds: %.1f s", ten, hundred)
			b.record("fleet_100_over_10", hundred/ten)
			time.Sleep(5 * time.Second) // for the last Events
			if run == 0 {
				before := b.outside.writes.Load()
				time.Sleep(*benchSettled)
				b.record("settled_writes", float64(b.outside.writes.Load()-before))
			}
			b.record("drift_ms", b.drift(fleet))
		})
	}
}

// drift deletes one child of each cloud, of the orchestrator's and of the service operators'.
func (b bench) drift(fleet []string) float64 {
	children := []struct {
		kind schema.GroupVersionKind
		name string
	}{
		{steps.DeploymentKind, "cloud-keystone-api"}, {steps.ServiceKind, "cloud-glance"}, {steps.DeploymentKind, "cloud-nova-scheduler"},
		{steps.StatefulSetKind, "cloud-memcached"}, {steps.SecretKind, "cloud-nova-messaging"},
	}
	var milliseconds []float64
	for i, namespace := range fleet {
		child := empty(children[i%len(children)].kind)
		child.SetNamespace(namespace)
		child.SetName(children[i%len(children)].name)
		took := b.until(child.GroupVersionKind(), func() error { return b.Client.Delete(b.Context(), child) },
			func(event watch.EventType, object *unstructured.Unstructured) bool {
				return event == watch.Added && object.GetName() == child.GetName()
			}, client.InNamespace(namespace))
		milliseconds = append(milliseconds, took.Seconds()*1000)
		// Spread over two rounds of the operators' checks of their databases.
		time.Sleep(rand.N(600 * time.Millisecond))
	}
	b.Logf("drift: median %.0f ms, worst %.0f ms", figures.Percentile(milliseconds, 50), figures.Percentile(milliseconds, 100))
	return figures.Percentile(milliseconds, 95)
}
