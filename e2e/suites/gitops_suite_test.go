//go:build e2e

package suites

import (
	"context"
	"fmt"
	"maps"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/charts"
	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	cloudv1 "github.com/c5c3/c5c3/orchestrator/function/api/cloud/v1alpha1"
	poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"
)

const (
	customer     = "tenant-customer-a"
	claimTimeout = 25 * time.Minute
)

// TestGitOps has the lab's first cluster as the management and the control-plane cluster, and its second as both pools.
func TestGitOps(t *testing.T) {
	flux := newFork(t)
	startGardener(t)
	startRook(t)
	for _, test := range []cloudTest{
		{"the released charts install, each operator under its own account", flux.installs},
		{"pool claims become Ready", poolsBecomeReady},
		{"a claim names an unknown pool", unknownPoolIsNamed},
		{"a small claim becomes a cloud that boots a VM", claimBootsAVM},
		{"a pool in use cannot be deleted", poolsInUseStay},
		{"upgrading one chart restarts nothing else", flux.upgradesOneChart},
		{"a deleted claim keeps its data, unless it says otherwise", claimKeepsItsData},
	} {
		if !t.Run(test.name, test.run) {
			return
		}
	}
}

// asCustomer and asOwner run kubectl with no more rights than flux/ gives those groups.
func asCustomer(args ...string) []string {
	return append([]string{"kubectl", "--as=test", "--as-group=" + customer, "--namespace", customer}, args...)
}

func asOwner(args ...string) []string {
	return append([]string{"kubectl", "--as=test", "--as-group=infrastructure", "--namespace=infrastructure"}, args...)
}

func (f *fork) installs(t *testing.T) {
	f.reconcile(t, "control-plane")
	f.reconcile(t, "hypervisor", inPool)
	f.reconcile(t, "management")

	all, err := charts.List("../../charts")
	require.NoError(t, err)
	for _, chart := range all {
		args, replicas := []string{"pods", "--selector=app.kubernetes.io/name=" + chart.Name}, 2
		if chart.Name == "labels-injector" {
			args, replicas = append(args, inPool), 1
		}
		pods := get[corev1.PodList](t, fixture.OperatorNamespace, args...).Items
		assert.Len(t, pods, replicas, chart.Name)
		for _, pod := range pods {
			assert.Equal(t, chart.Name, pod.Spec.ServiceAccountName)
			assert.Contains(t, pod.Status.ContainerStatuses[0].ImageID, fixture.Registry+"/"+chart.Name+"@")
		}
	}
	for account, want := range map[string]string{"nova-operator": "yes", "glance-operator": "no"} {
		answer, _ := command.Output(t.Context(), command.Local{}, command.New("bash", "-c", `"$@" || true`, "-",
			"kubectl", "auth", "can-i", "patch", "novas", "--all-namespaces", "--as=system:serviceaccount:"+fixture.OperatorNamespace+":"+account))
		assert.Equal(t, want, answer, account)
	}
}

type claimStatus struct {
	cloudv1.OpenStackClusterStatus
	Conditions []metav1.Condition
}

// awaitClaim logs each new message. A Ready claim needs Crossplane's own condition too.
func awaitClaim(t *testing.T, namespace, claim string, phase poolsv1.Phase, words string) (status claimStatus) {
	t.Helper()
	started, logged := time.Now(), ""
	eventually(t, claimTimeout, func(ctx context.Context) error {
		live, err := kubectl.Get[struct{ Status claimStatus }](ctx, cluster, claim, "--namespace", namespace)
		if status = live.Status; status.Message != logged {
			logged = status.Message
			t.Logf("%s: %s is %s: %s", time.Since(started).Round(time.Second), claim, status.Phase, logged)
		}
		if err == nil && (status.Phase != phase || !strings.Contains(status.Message, words) || meta.IsStatusConditionTrue(status.Conditions, "Ready") != (phase == poolsv1.PhaseReady)) {
			return fmt.Errorf("%s is %s: %v", claim, status.Phase, status.Conditions)
		}
		return err
	})
	return status
}

var poolClaims = []string{"controlplanecluster/lab-control-plane", "hypervisorcluster/hypervisors", "storagecluster/storage"}

func poolsBecomeReady(t *testing.T) {
	run(t, asOwner("apply", "--filename=testdata/pools.yaml")...)
	for _, claim := range poolClaims {
		awaitClaim(t, "infrastructure", claim, poolsv1.PhaseReady, "")
	}
	assert.Equal(t, "2", run(t, asOwner("get", poolClaims[1], "--output=jsonpath={.status.nodeCount}")...))
	assert.Equal(t, "60Gi", run(t, asOwner("get", poolClaims[2], "--output=jsonpath={.status.capacity.total}")...))
}

func unknownPoolIsNamed(t *testing.T) {
	order := command.New(asCustomer("apply", "--filename=-")...)
	order.Stdin = strings.NewReader(`{apiVersion: c5c3.io/v1alpha1, kind: OpenStackCluster, metadata: {name: lost},
  spec: {region: lab, size: small, hypervisorClusters: [none], storageClusters: [storage]}}`)
	output(t, order)
	awaitClaim(t, customer, "openstackcluster/lost", poolsv1.PhaseFailed, "there is no HypervisorCluster named none")
	run(t, asCustomer("delete", "openstackcluster/lost", "--timeout=5m")...)
}

const shop = "openstackcluster/shop"

func orderShop(t *testing.T) (claimStatus, *demo.Cloud) {
	t.Helper()
	run(t, asCustomer("apply", "--filename=testdata/claim.yaml")...)
	status := awaitClaim(t, customer, shop, poolsv1.PhaseReady, "")
	cloud, err := demo.ConnectIn(t.Context(), cluster, new(net.Dialer).DialContext, status.Namespace)
	require.NoError(t, err)
	return status, cloud
}

func claimBootsAVM(t *testing.T) {
	status, cloud := orderShop(t)
	assert.Equal(t, strings.TrimSuffix(cloud.Identity.Endpoint, "/"), status.Endpoints["keystone"])
	assert.Equal(t, 2, status.ConsumedPools.Hypervisor[0].NodeCount)
	login, published := secretData(t, customer, "shop-login"), secretData(t, status.Namespace, fixture.AdminClouds)
	assert.Equal(t, published["clouds.yaml"], login["clouds.yaml"])
	assert.Equal(t, published["cacert"], login["cacert"])

	address, err := cloud.Boot(t.Context(), t.Output(), fixture.GuestDisk)
	require.NoError(t, err)
	server := demoServer(t, cloud)
	t.Logf("the VM is on %s, and took %s from DHCP", server.Host, address)
	assert.Contains(t, otherNode, server.Host)
	assert.Contains(t, inCeph(t, "rbd", "ls", status.CephResources.EphemeralPool.Name), server.ID)
	volume := clientOf(t, status.Namespace, fixture.Cloud)("volume", "create", "--size=1", "--format=value", "--column=id", "kept")
	eventuallyOutput(t, command.New(append([]string{"kubectl"}, fixture.InCeph("rbd", "ls", status.CephResources.VolumePool.Name)...)...), volume)
}

func poolsInUseStay(t *testing.T) {
	for _, claim := range poolClaims {
		_, err := command.Output(t.Context(), command.Local{}, command.New(asOwner("delete", claim, "--dry-run=server")...))
		assert.ErrorContains(t, err, "OpenStackCluster "+customer+"/shop", claim)
	}
}

func (f *fork) upgradesOneChart(t *testing.T) {
	const own, others = "--selector=app.kubernetes.io/name=" + fixture.UpgradedChart, "--selector=app.kubernetes.io/name!=" + fixture.UpgradedChart
	home := awaitClaim(t, customer, shop, poolsv1.PhaseReady, "").Namespace
	lives := func() map[string]string {
		all := podLives(t, fixture.OperatorNamespace, others)
		maps.Copy(all, podLives(t, home))
		maps.Copy(all, podLives(t, home+"-agents", inPool))
		return all
	}
	before, old, generations := lives(), podLives(t, fixture.OperatorNamespace, own), workloadGenerations(t, home)
	chart, err := charts.Read("../../charts", fixture.UpgradedChart)
	require.NoError(t, err)

	f.edit(t, "apps/c5c3/control-plane/"+chart.Name+".yaml", "tag: "+chart.Version, "tag: "+fixture.NextVersion)
	f.reconcile(t, "control-plane")
	waitReplaced(t, fixture.OperatorNamespace, old, own)
	assert.Contains(t, run(t, "kubectl", "get", "pods", "--namespace", fixture.OperatorNamespace, own, "--output=jsonpath={..image}"), fixture.NextVersion)

	// That it mends this shows that the new operator has been through the whole service.
	const policy = "networkpolicy/cloud-nova-nova-pods"
	run(t, "kubectl", "delete", policy, "--namespace", home)
	eventuallyOutput(t, command.New("kubectl", "get", policy, "--namespace", home, "--output=name"), "cloud-nova-nova-pods")
	require.NoError(t, fixture.WaitReadyIn(t.Context(), cluster, t.Output(), home, "nova", "cloud-nova", changeTimeout))
	assert.Equal(t, generations, workloadGenerations(t, home))
	assert.Equal(t, before, lives())
	t.Logf("%d pods have not restarted", len(before))
}

func claimKeepsItsData(t *testing.T) {
	status, cloud := orderShop(t)
	require.NoError(t, cloud.DeleteServer(t.Context(), demoServer(t, cloud).ID))
	pools := command.New("kubectl", inPool, "get", "cephblockpools", "--namespace", rookNamespace, "--output=name")
	run(t, asCustomer("delete", shop, "--timeout=15m")...)
	assert.Empty(t, run(t, "kubectl", "get", fixture.ControlPlanes, "--namespace", status.Namespace, "--output=name"))
	assert.Contains(t, output(t, pools), status.CephResources.VolumePool.Name)

	orderShop(t)
	assert.Equal(t, "available", clientOf(t, status.Namespace, fixture.Cloud)("volume", "show", "--format=value", "--column=status", "kept"))

	run(t, asCustomer("patch", shop, "--type=merge", `--patch={"spec": {"deletionPolicy": "Delete"}}`)...)
	eventuallyOutput(t, command.New("kubectl", "get", fixture.ControlPlanes, fixture.Cloud, "--namespace", status.Namespace, "--output=jsonpath={.spec.deletionPolicy}"), "Delete")
	awaitClaim(t, customer, shop, poolsv1.PhaseReady, "")
	run(t, asCustomer("delete", shop, "--timeout=15m")...)
	assert.Empty(t, output(t, pools))
	assert.Empty(t, run(t, "kubectl", "get", "namespace", status.Namespace, "--ignore-not-found"))
}
