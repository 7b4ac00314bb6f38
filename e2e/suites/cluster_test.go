//go:build e2e

package suites

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/servers"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	"github.com/c5c3/c5c3/e2e/internal/poll"
)

const (
	keystones = "keystones.keystone.openstack.c5c3.io"

	changeTimeout = 5 * time.Minute
	cloudTimeout  = 15 * time.Minute
)

var cluster = kubectl.Client{Runner: command.Local{}}

// TestMain keeps the suites, which delete clouds, away from any cluster but the lab's.
func TestMain(m *testing.M) {
	if _, err := os.Stat(fixture.CloudManifest); err != nil && os.Getenv(fixture.LabVariable)+os.Getenv(fixture.CrossplaneChartVariable) == "" {
		fmt.Fprintln(os.Stderr, "the suites run only inside the lab: use `make e2e SUITE=name`")
		os.Exit(1)
	}
	os.Exit(m.Run())
}

type cloudTest struct {
	name string
	run  func(*testing.T)
}

// runInTurn starts each test from a Ready cloud.
func runInTurn(t *testing.T, tests []cloudTest) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			waitCloudReady(t)
			test.run(t)
		})
	}
}

// The helpers below do not use t.Context, which has ended by the time a cleanup calls them.

func run(t *testing.T, args ...string) string {
	t.Helper()
	return output(t, command.New(args...))
}

func output(t *testing.T, c command.Command) string {
	t.Helper()
	out, err := command.Output(context.Background(), command.Local{}, c)
	require.NoError(t, err)
	return out
}

func get[T any](t *testing.T, namespace string, args ...string) T {
	t.Helper()
	object, err := kubectl.Get[T](context.Background(), cluster, append(args, "--namespace", namespace)...)
	require.NoError(t, err)
	return object
}

func eventually(t *testing.T, timeout time.Duration, check func(context.Context) error) {
	t.Helper()
	require.NoError(t, poll.Until(context.Background(), 2*time.Second, timeout, check))
}

func eventuallyOutput(t *testing.T, c command.Command, want string) {
	t.Helper()
	eventuallyOutputWithin(t, changeTimeout, c, want)
}

func eventuallyOutputWithin(t *testing.T, timeout time.Duration, c command.Command, want string) {
	t.Helper()
	eventually(t, timeout, func(ctx context.Context) error {
		have, err := command.Output(ctx, command.Local{}, c)
		if err == nil && !strings.Contains(have, want) {
			return fmt.Errorf("%s printed %q, without %q", c.Args, have, want)
		}
		return err
	})
}

func waitReady(t *testing.T, resource, name string) {
	t.Helper()
	require.NoError(t, fixture.WaitReady(context.Background(), cluster, t.Output(), resource, name, cloudTimeout))
}

func waitCloudReady(t *testing.T) {
	t.Helper()
	waitReady(t, fixture.ControlPlanes, fixture.Cloud)
}

func connect(t *testing.T) *demo.Cloud {
	t.Helper()
	cloud, err := demo.Connect(context.Background(), cluster, new(net.Dialer).DialContext)
	require.NoError(t, err)
	return cloud
}

// bundle is what the lab's cloud trusts.
func bundle(t *testing.T) string {
	return secretData(t, fixture.Namespace, "cloud-ca-bundle")["ca.crt"]
}

// httpClient trusts a cloud's CA.
func httpClient(t *testing.T, namespace, cloud string) http.Client {
	return demo.HTTPClient([]byte(secretData(t, namespace, cloud+"-admin-clouds")["cacert"]), new(net.Dialer).DialContext)
}

func demoServer(t *testing.T, cloud *demo.Cloud) servers.Server {
	t.Helper()
	found, err := cloud.Servers(t.Context(), demo.Name)
	require.NoError(t, err)
	require.Len(t, found, 1, "VMs named %s", demo.Name)
	return found[0]
}

// component selects the pods of one workload of the cloud.
func component(service, name string) string {
	return fmt.Sprintf("--selector=app.kubernetes.io/instance=%s-%s,app.kubernetes.io/component=%s", fixture.Cloud, service, name)
}

// podLives maps each long-running pod to a text that changes when it is replaced or a container restarts.
func podLives(t *testing.T, namespace string, args ...string) map[string]string {
	t.Helper()
	lives := map[string]string{}
	for _, pod := range get[corev1.PodList](t, namespace, append([]string{"pods"}, args...)...).Items {
		if pod.Spec.RestartPolicy != corev1.RestartPolicyAlways || pod.DeletionTimestamp != nil {
			continue
		}
		life := []string{string(pod.UID)}
		for _, container := range pod.Status.ContainerStatuses {
			life = append(life, fmt.Sprintf("%s restarted %d times", container.Name, container.RestartCount))
		}
		lives[pod.Name] = strings.Join(life, ", ")
	}
	require.NotEmpty(t, lives, "pods in %s %s", namespace, args)
	return lives
}

// waitReplaced waits until none of the old pods exists, and as many others are ready.
func waitReplaced(t *testing.T, namespace string, old map[string]string, args ...string) {
	t.Helper()
	eventually(t, changeTimeout, func(ctx context.Context) error {
		pods, err := kubectl.Get[corev1.PodList](ctx, cluster, append([]string{"pods", "--namespace", namespace}, args...)...)
		if err != nil {
			return err
		}
		ready := 0
		for _, pod := range pods.Items {
			if strings.HasPrefix(old[pod.Name], string(pod.UID)) {
				return fmt.Errorf("the old pod %s is still there", pod.Name)
			}
			for _, condition := range pod.Status.Conditions {
				if condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue {
					ready++
				}
			}
		}
		if ready < len(old) {
			return fmt.Errorf("%d of %d new pods are ready in %s %s", ready, len(old), namespace, args)
		}
		return nil
	})
}

func replacePods(t *testing.T, namespace, selector string) {
	t.Helper()
	old := podLives(t, namespace, selector)
	run(t, "kubectl", "delete", "pods", "--namespace", namespace, selector, "--wait=false")
	waitReplaced(t, namespace, old, selector)
}

// workloadGenerations changes whenever the spec of a workload does.
func workloadGenerations(t *testing.T, namespace string) map[string]int64 {
	t.Helper()
	generations := map[string]int64{}
	for _, kind := range []string{"deployments", "statefulsets", "daemonsets"} {
		for _, workload := range get[metav1.PartialObjectMetadataList](t, namespace, kind).Items {
			generations[kind+"/"+workload.Name] = workload.Generation
		}
	}
	return generations
}
