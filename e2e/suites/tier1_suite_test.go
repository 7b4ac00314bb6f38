//go:build e2e

package suites

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

// TestTier1 runs on docs/examples/common.yaml. Each service does its own job, through its own client.
func TestTier1(t *testing.T) {
	if os.Getenv(fixture.LabVariable) != "" {
		t.Run("horizon shows the VM and its console", horizonShowsTheVM)
		return
	}
	runInTurn(t, []cloudTest{
		{"heat builds and deletes a stack", heatBuildsAStack},
		{"barbican keeps secrets, and forgets a deleted project's", barbicanKeepsSecrets},
		{"barbican has the key of a volume that a VM uses", encryptedVolumeIsAttached},
		{"swift keeps objects while it grows", swiftKeepsObjects},
		{"swift holds glance's images", glanceStoresInSwift},
		{"every container hears the signal to stop", containersHearSIGTERM},
		{"octavia passes traffic through OVN", ovnBalancesTraffic},
		{"octavia sets the amphora provider up", amphoraIsSetUp},
		{"designate answers dig, for neutron too", designateAnswersDig},
		{"manila makes a share with an access rule", manilaSharesCephFS},
		{"ironic provides a node, and its boot services answer", ironicProvidesANode},
		{"ironic's plug-in for tempest passes", ironicPluginPasses},
		{"magnum accepts a cluster template", magnumAcceptsATemplate},
		{"tempest's other plug-ins pass", pluginTestsPass},
		{"a backup holds the keys and the rings", backupHoldsKeys},
		{"a disabled service goes with its dependants, and keeps its data", disabledServiceKeepsData},
		{"swift runs on ceph's gateway", gatewayKeepsObjects},
		{"no pod piles up dead processes", noZombiesPileUp},
	})
}

func heatBuildsAStack(t *testing.T) {
	osc(t, "stack create --wait --template testdata/stack.yaml one")
	assert.Equal(t, "ACTIVE", column(t, "status", "server show of-a-stack"))
	assert.Contains(t, column(t, "Name", "network list"), "of-a-stack")
	// The wait handle's user is in the stack domain, and the stack's owner has made Heat a trustee.
	assert.Contains(t, column(t, "Name", "user list --domain heat"), "one-handle")
	assert.Equal(t, "1", sql(t, "SELECT COUNT(*) FROM keystone.trust t JOIN keystone.local_user u ON u.user_id = t.trustee_user_id WHERE u.name = 'heat-trustee' AND t.deleted_at IS NULL"))

	osc(t, "stack delete --yes --wait one")
	assert.NotContains(t, column(t, "Name", "server list"), "of-a-stack")
	assert.NotContains(t, column(t, "Name", "network list"), "of-a-stack")
}

func magnumAcceptsATemplate(t *testing.T) {
	awaitColumn(t, "state", "up", "coe service list")
	assert.Equal(t, "admin", column(t, "Role", "role assignment list --names --domain magnum --user magnum-domain --user-domain magnum"))

	createClusterTemplate(t, "kubernetes")
	t.Cleanup(func() {
		osc(t, "coe cluster template delete kubernetes")
		osc(t, "image delete coreos")
	})
	assert.Equal(t, "fedora-coreos", column(t, "cluster_distro", "coe cluster template show kubernetes"))
}

// createClusterTemplate also makes its image, coreos.
func createClusterTemplate(t *testing.T, name string) {
	osc(t, "image create --file %s --disk-format raw --property os_distro=fedora-coreos coreos", tempFile(t, "It is never booted."))
	osc(t, "coe cluster template create --coe kubernetes --image coreos --external-network public --flavor tiny --master-flavor tiny %s", name)
}

func manilaSharesCephFS(t *testing.T) {
	osc(t, "share create --wait --name files CEPHFS 1")
	t.Cleanup(func() { osc(t, "share delete --wait files") })
	osc(t, "share access create --wait files cephx alice")
	_, path, _ := strings.Cut(column(t, "Path", "share export location list files"), ":/")
	require.NotEmpty(t, path)

	entry := inCeph(t, "ceph", "auth", "get", "client.alice")
	assert.Contains(t, entry, "key = "+osc(t, "share access list files --format=value --column=Access_Key"))
	assert.Contains(t, entry, "allow rw path=/"+path)
}

func pluginTestsPass(t *testing.T) {
	tempestPasses(t, map[string]string{
		"heat": "heat_", "barbican": "barbican_", "designate": "designate_", "octavia": "octavia_", "manila": "manila_", "magnum": "magnum_",
		"object_storage": "tempest.api.object_storage.", "dashboard": "tempest.scenario.test_dashboard",
	})
}

func ironicPluginPasses(t *testing.T) {
	changeCloud(t, `services: {ironic: {%s}}`, withFakeHardware) // Without it, these tests skip themselves.
	tempestPasses(t, map[string]string{"ironic": "ironic_"})
}

// tempestPasses takes the services, and how the names of each one's tests start.
func tempestPasses(t *testing.T, packages map[string]string) {
	setTempest(t, `{"tests": {"concurrency": 3, "services": ["%s"]}}`, strings.Join(slices.Sorted(maps.Keys(packages)), `", "`))
	results := runOnDemand(t, time.Hour)
	require.Empty(t, results.Error)
	passed := map[string]int{}
	for _, c := range fetchReport(t, results) {
		for service, prefix := range packages {
			switch {
			case !strings.HasPrefix(c.Class, prefix):
			case c.Failure != nil:
				t.Errorf("%s.%s: %s", c.Class, c.Name, *c.Failure)
			case c.Skipped != nil:
				t.Logf("skipped %s.%s: %s", c.Class, c.Name, c.Skipped.Reason)
			default:
				passed[service]++
			}
		}
	}
	t.Logf("passed: %v", passed)
	assert.Len(t, passed, len(packages), "services with a test that passed")
	assert.Empty(t, results.FailedTestNames)
}

func backupHoldsKeys(t *testing.T) {
	patchCloud(t, `backup: {volume: {size: 1Gi}}`)
	t.Cleanup(func() { changeCloud(t, `backup: null`) })
	request := requestBackup(t, fixture.Namespace, fixture.Cloud)

	// The Job's own files hold what it stores, and go when it is done.
	var job corev1.Pod
	eventually(t, changeTimeout, func(context.Context) error {
		pods := get[corev1.PodList](t, fixture.Namespace, "pods", "--selector=app.kubernetes.io/name=backup").Items
		if len(pods) == 0 {
			return errors.New("the backup has no pod")
		}
		job = pods[0]
		return nil
	})
	files := job.Spec.Volumes[slices.IndexFunc(job.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == "files" })]
	var manifest struct {
		Databases []string
		Secrets   map[string]struct{ Data map[string][]byte }
	}
	require.NoError(t, json.Unmarshal([]byte(secretData(t, fixture.Namespace, files.Secret.SecretName)["manifest.json"]), &manifest))
	awaitBackup(t, fixture.Namespace, fixture.Cloud, request)
	assert.Subset(t, manifest.Databases, []string{"barbican", "designate", "heat", "ironic", "magnum", "manila", "octavia"})
	for secret, key := range map[string]string{
		"barbican-keys": "kek", "heat-keys": "auth_encryption_key", "octavia-keys": "server-ca.key", "swift-keys": "swift_hash_path_suffix", "swift-rings": "object.builder",
	} {
		assert.NotEmpty(t, manifest.Secrets[secret].Data[key], secret)
		assert.Equal(t, secretData(t, fixture.Namespace, "cloud-"+secret)[key], string(manifest.Secrets[secret].Data[key]), secret)
	}
}

func disabledServiceKeepsData(t *testing.T) {
	osc(t, "stack create --wait --template %s kept", tempFile(t, "heat_template_version: 2021-04-16\nresources: {network: {type: OS::Neutron::Net}}"))
	changeCloud(t, `services: {heat: {enabled: false}}`)
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "MagnumReady", "DependencyMissing", "magnum needs heat")
	run(t, "kubectl", "wait", "--for=delete", "pods", "--namespace", fixture.Namespace, "--selector=app.kubernetes.io/name in (heat, magnum)", "--timeout=3m")
	eventually(t, changeTimeout, func(context.Context) error {
		if types := column(t, "Type", "service list"); regexp.MustCompile(`orchestration|cloudformation|container-infra`).MatchString(types) {
			return fmt.Errorf("the catalog has %q", types)
		}
		return nil
	})

	changeCloud(t, `services: {heat: {enabled: true}}`)
	osc(t, "stack delete --yes --wait kept") // For this it opens the stack's stored credentials.
	awaitColumn(t, "state", "up", "coe service list")
}
