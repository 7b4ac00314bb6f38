//go:build e2e

package suites

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2/openstack/blockstorage/v3/volumes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

const (
	upgradeTimeout = 30 * time.Minute
	// Debian testing has no 2026.1 of Keystone and Glance.
	nextRelease = `release: "2026.1", services: {keystone: {release: "2025.1"}, glance: {release: "2025.1"}}`
)

func TestUpgrade(t *testing.T) {
	waitCloudReady(t)
	cloud := connect(t)
	address := floatingIP(t, cloud, demoServer(t, cloud).ID)
	boot := bootID(t, address)
	patchCloud(t, `backup: {volume: {}}`)

	t.Run("a broken migration stops it, and it can be given up", func(t *testing.T) { startTraffic(t, busyMember).undisturbed(brokenMigrationStops)(t) })
	t.Run("2025.1 to 2026.1", func(t *testing.T) {
		user := startTraffic(t, busyMember)
		user.excuse(time.Now(), time.Now().Add(2*upgradeTimeout))
		stopPinging := keepCalling(t, func(ctx context.Context) error {
			time.Sleep(time.Second)
			return ping(ctx, address)
		})
		upgradeInOrder(t)
		pings, lost := stopPinging()
		t.Logf("the guest answered %d of %d pings", pings-len(lost), pings)
		assert.Less(t, len(lost)*100, pings, lost)
		assert.Equal(t, boot, bootID(t, address), "the guest's boot ID")
		_, failed := user.outageSince(time.Time{})
		assert.Less(t, failed*100, user.total(), "failed requests, in hundredths of all")
	})
	t.Run("the new release works, and cannot be left", func(t *testing.T) {
		u := newTenant(t)
		assert.Equal(t, "upgraded", u.exchange(u.boot(""), u.volume(volumes.CreateOpts{}), "upgraded"))
		backupsOutwaitASlowCeph(t)
		consoleGreets(t)
		metadataReachesTheHypervisor(t)
		patchCloud(t, `release: "2025.1"`)
		waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "Stalled", "InvalidSpec", "cannot be downgraded")
		patchCloud(t, nextRelease)
		waitCloudReady(t)
	})
}

func controlPlane(t *testing.T) c5c3v1.ControlPlane {
	return get[c5c3v1.ControlPlane](t, fixture.Namespace, fixture.ControlPlanes, fixture.Cloud)
}

func brokenMigrationStops(t *testing.T) {
	revision := sql(t, "SELECT version_num FROM placement.alembic_version")
	sql(t, "UPDATE placement.alembic_version SET version_num = 'unknown'")
	t.Cleanup(func() { sql(t, "UPDATE placement.alembic_version SET version_num = '%s'", revision) })
	pods, agents := podLives(t, fixture.Namespace), podLives(t, fixture.AgentsNamespace)

	patchCloud(t, nextRelease)
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "PlacementReady", "ChildNotReady", "Migrating", "Can't locate revision")
	// The pauses between its further tries take minutes.
	for job := range strings.FieldsSeq(run(t, "kubectl", "get", "jobs", "--namespace", fixture.Namespace, component("placement", "migrate"), "--output=name")) {
		run(t, "kubectl", "patch", job, "--namespace", fixture.Namespace, "--patch", `{"spec": {"backoffLimit": 0}}`)
	}
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "Stalled", "JobFailed", "cloud-placement-migrate", "Can't locate revision")
	status := controlPlane(t).Status
	assert.Equal(t, "placement Migrating 0/4", fmt.Sprint(status.Upgrade.Service, " ", status.Upgrade.Phase, " ", status.Upgrade.Progress))
	assert.NotNil(t, status.Backup.Last, "the backup that comes first")
	volume := run(t, "kubectl", "get", "pvc", "cloud-placement-dumps", "--namespace", fixture.Namespace, "--output=jsonpath={.spec.volumeName}")
	assert.Contains(t, run(t, "sh", "-c", `zcat /var/lib/lab/volumes/"$0"/2025.1-*.sql.gz`, volume), "INSERT INTO `allocations`")

	patchCloud(t, `release: null`)
	waitCloudReady(t)
	assert.Equal(t, pods, podLives(t, fixture.Namespace))
	assert.Equal(t, agents, podLives(t, fixture.AgentsNamespace))
}

// upgradeInOrder pauses the upgrade once, and kills two operators in its middle.
func upgradeInOrder(t *testing.T) {
	untouched, started := podLives(t, fixture.Namespace, "--selector=app.kubernetes.io/name in (keystone,glance,mariadb,ovn)"), time.Now()
	patchCloud(t, nextRelease)
	var order, seen []string
	eventually(t, upgradeTimeout, func(ctx context.Context) error {
		plane, err := kubectl.Get[c5c3v1.ControlPlane](ctx, cluster, fixture.ControlPlanes, fixture.Cloud, "--namespace", fixture.Namespace)
		upgrade := plane.Status.Upgrade
		if err != nil || (upgrade == nil && plane.Status.ObservedGeneration == plane.Generation) {
			return err
		} else if upgrade == nil {
			return errors.New("it has not begun")
		}
		stalled := meta.FindStatusCondition(plane.Status.Conditions, commonv1.ConditionStalled)
		require.Nil(t, stalled)
		now := fmt.Sprint(upgrade.Progress, " ", upgrade.Service, " ", upgrade.Phase)
		if !slices.Contains(seen, now) {
			t.Logf("%s: %s", time.Since(started).Round(time.Second), now)
			seen, order = append(seen, now), slices.Compact(append(order, upgrade.Service))
			interrupt(t, upgrade)
		}
		if upgrade.Service == "nova" && upgrade.Phase == commonv1.Rolling && slices.Contains(imagesOf(t, fixture.AgentsNamespace, component("nova", "compute")), "2026.1") {
			assert.Equal(t, []string{"2026.1"}, imagesOf(t, fixture.Namespace, component("nova", "conductor")), "conductors beside a new compute service")
		}
		return fmt.Errorf("it is at %s", now)
	})
	waitCloudReady(t)
	t.Logf("the upgrade took %s", time.Since(started).Round(time.Second))

	assert.Equal(t, []string{"placement", "neutron", "cinder", "nova"}, order)
	assert.Equal(t, untouched, podLives(t, fixture.Namespace, "--selector=app.kubernetes.io/name in (keystone,glance,mariadb,ovn)"))
	assert.Equal(t, []string{"2026.1"}, imagesOf(t, fixture.Namespace, "--selector=app.kubernetes.io/name in (placement,neutron,cinder,nova)"))
	assert.Equal(t, []string{"2026.1"}, imagesOf(t, fixture.AgentsNamespace, "--selector=app.kubernetes.io/name in (neutron,nova)"))
	assert.NotContains(t, inPod(t, fixture.Namespace, "deployment/cloud-nova-conductor", "cat", "/etc/c5c3/nova.conf"), "upgrade_levels")
	assert.True(t, strings.HasPrefix(inPod(t, fixture.Namespace, "deployment/cloud-nova-conductor", "nova-manage", "--version"), "33."))
}

func interrupt(t *testing.T, upgrade *c5c3v1.UpgradeStatus) {
	switch {
	case upgrade.Service == "neutron" && upgrade.Phase == commonv1.Checking:
		pods := podLives(t, fixture.Namespace)
		patchCloud(t, `upgrade: {paused: true}`)
		waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "NeutronReady", "ChildNotReady", "spec.upgrade.paused")
		time.Sleep(20 * time.Second)
		assert.Equal(t, upgrade.Phase, controlPlane(t).Status.Upgrade.Phase)
		assert.Equal(t, pods, podLives(t, fixture.Namespace))
		patchCloud(t, `upgrade: null`)
	case upgrade.Service == "cinder" && upgrade.Phase == commonv1.Rolling:
		for _, pod := range get[corev1.PodList](t, fixture.OperatorNamespace, "pods", "--selector=app.kubernetes.io/name in (c5c3-operator,cinder-operator)").Items {
			kill(t, pod)
		}
	}
}

// imagesOf lists the tags of the running pods' images.
func imagesOf(t *testing.T, namespace, selector string) (tags []string) {
	for _, pod := range get[corev1.PodList](t, namespace, "pods", selector, "--field-selector=status.phase=Running").Items {
		if image := pod.Spec.Containers[0].Image; pod.Spec.RestartPolicy == corev1.RestartPolicyAlways {
			tags = append(tags, image[strings.LastIndex(image, ":")+1:])
		}
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}
