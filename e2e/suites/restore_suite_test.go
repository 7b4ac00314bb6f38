//go:build e2e

package suites

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2/openstack/blockstorage/v3/volumes"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/tokens"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

func TestRestore(t *testing.T) {
	runInTurn(t, []cloudTest{
		{"a cloud comes back after its namespace is deleted", cloudComesBack},
		{"a backup in S3 opens in another namespace", s3OpensElsewhere},
	})
}

// backUp asks for a backup, and returns the status once it is made.
func backUp(t *testing.T, namespace, cloud string) c5c3v1.BackupStatus {
	t.Helper()
	return awaitBackup(t, namespace, cloud, requestBackup(t, namespace, cloud))
}

func requestBackup(t *testing.T, namespace, cloud string) string {
	t.Helper()
	request := rand.Text()
	run(t, "kubectl", "annotate", "--overwrite", fixture.ControlPlanes, cloud, "--namespace", namespace, "c5c3.io/backup="+request)
	return request
}

func awaitBackup(t *testing.T, namespace, cloud, request string) (status c5c3v1.BackupStatus) {
	t.Helper()
	started := time.Now()
	eventually(t, changeTimeout, func(ctx context.Context) error {
		plane, err := kubectl.Get[c5c3v1.ControlPlane](ctx, cluster, fixture.ControlPlanes, cloud, "--namespace", namespace)
		if err != nil {
			return err
		}
		if condition := meta.FindStatusCondition(plane.Status.Conditions, "BackedUp"); condition == nil {
			return errors.New("the operator has not seen spec.backup")
		} else if plane.Status.Completed["backup-request"] != request {
			require.NotEqual(t, "JobFailed", condition.Reason, condition.Message)
			return errors.New(condition.Message)
		}
		status = *plane.Status.Backup
		return nil
	})
	t.Logf("the backup %s took %s", status.Last.ID, time.Since(started).Round(time.Second))
	return status
}

func cloudComesBack(t *testing.T) {
	require.NoError(t, fixture.WaitTrue(t.Context(), cluster, t.Output(), fixture.Namespace, fixture.ControlPlanes, fixture.Cloud, "BackedUp", changeTimeout))
	require.NotNil(t, controlPlane(t).Status.Backup.Last, "the schedule's first backup")
	patchCloud(t, `backup: {keep: {last: 2, weekly: null}}`)
	older := backUp(t, fixture.Namespace, fixture.Cloud)

	u := newTenant(t)
	server := demoServer(t, u.Cloud)
	address, volume, password := floatingIP(t, u.Cloud, server.ID), u.volume(volumes.CreateOpts{}), rand.Text()
	u.exchange(server.ID, volume, "kept in Ceph")
	user := run(t, "openstack", "user", "create", "--password="+password, "--format=value", "--column=name", "user-"+rand.Text())
	lists := func() []any {
		return []any{
			inventory(t, connect(t)), run(t, "openstack", "user", "list", "--sort-column=ID"), run(t, "openstack", "volume", "list"), run(t, "openstack", "server", "list"),
			run(t, "openstack", "endpoint", "list", "--sort-column=ID"),
			inPod(t, fixture.Namespace, "cloud-ovn-nb-0", "sh", "-c", "ovn-nbctl --db=unix:/tmp/db.sock show | sort"),
		}
	}
	before, token, boot := lists(), u.Identity.Token(), bootID(t, address)
	status := backUp(t, fixture.Namespace, fixture.Cloud)
	assert.Equal(t, []c5c3v1.BackupEntry{*status.Last, *older.Last}, status.Kept)
	run(t, "openstack", "project", "create", "too-late")

	repository := filepath.Join("/var/lib/lab/volumes", get[corev1.PersistentVolumeClaim](t, fixture.Namespace, "pvc", "cloud-backups").Spec.VolumeName)
	packs := packsOf(t, repository, password, user, secretData(t, fixture.Namespace, "cloud-admin-password")["password"])
	recreateNamespace(t)

	whole, err := os.ReadFile(packs[0])
	require.NoError(t, err)
	damaged := slices.Clone(whole)
	for i := 0; i < len(damaged); i += 1 << 16 {
		damaged[i]++
	}
	require.NoError(t, os.WriteFile(packs[0], damaged, 0o600))
	manifest, err := os.ReadFile(fixture.CloudManifest)
	require.NoError(t, err)
	require.NoError(t, cluster.Apply(t.Context(), bytes.Replace(manifest, []byte(`"backup":`), []byte(`"restore": {}, "backup":`), 1)))
	isRefused(t, status.Last.ID, func() error { return os.Remove(packs[0]) })
	isRefused(t, status.Last.ID, func() error { return os.WriteFile(packs[0], whole, 0o644) })

	started := time.Now()
	waitCloudReady(t)
	t.Logf("the restore took %s", time.Since(started).Round(time.Second))
	require.NoError(t, fixture.AddGateway(t.Context(), cluster, t.Output()))
	valid, err := tokens.Validate(t.Context(), connect(t).Identity, token)
	assert.True(t, valid, "the token from before: %v", err)
	assert.Equal(t, before, lists())
	run(t, "env", "OS_AUTH_URL="+controlPlane(t).Status.Endpoint, "openstack", "--os-username="+user, "--os-password="+password, "--os-user-domain-id=default", "token", "issue")
	assert.Equal(t, boot, bootID(t, address), "the guest's boot ID")
	assert.Equal(t, "kept in Ceph", u.exchange(server.ID, volume, ""))
	bootsAnother(t)
}

// packsOf lists the repository's files, the largest first, none of which may show these texts.
func packsOf(t *testing.T, repository string, hidden ...string) (packs []string) {
	sizes := map[string]int{}
	require.NoError(t, filepath.WalkDir(repository, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path) //nolint:gosec // The lab's own volume.
		packs, sizes[path] = append(packs, path), len(content)
		for _, text := range append(hidden, "CREATE TABLE") {
			assert.False(t, bytes.Contains(content, []byte(text)), "%s is not encrypted", path)
		}
		return err
	}))
	slices.SortFunc(packs, func(a, b string) int { return cmp.Compare(sizes[b], sizes[a]) })
	return packs
}

// recreateNamespace leaves only what the cloud's owner had put there.
func recreateNamespace(t *testing.T) {
	key, started := secretData(t, fixture.Namespace, "ceph-admin")["userKey"], time.Now()
	deleteNamespace(t, fixture.Namespace, cloudTimeout)
	run(t, "kubectl", "wait", "--for=delete", "namespace/"+fixture.AgentsNamespace, "--timeout="+cloudTimeout.String())
	t.Logf("the namespace took %s to go", time.Since(started).Round(time.Second))
	run(t, "kubectl", "create", "namespace", fixture.Namespace)
	run(t, "kubectl", "label", "namespace", fixture.Namespace, "pod-security.kubernetes.io/enforce=restricted")
	apply(t, fixture.Namespace, `{apiVersion: v1, kind: Secret, metadata: {name: ceph-admin}, stringData: {userKey: %q}}`, key)
}

// isRefused then changes the backup, and has it read again.
func isRefused(t *testing.T, id string, change func() error) {
	t.Helper()
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "Restored", "JobFailed", "the backup "+id+" cannot be read whole")
	for name := range strings.FieldsSeq(run(t, "kubectl", "get", "secrets,pvc,statefulsets,deployments,certificates,"+mariaDBs, "--namespace", fixture.Namespace, "--output=name")) {
		assert.Regexp(t, `/(ceph-admin|cloud-backups|cloud-restore|cloud-check-\w+)$`, name)
	}
	require.NoError(t, change())
	run(t, "kubectl", "delete", "jobs", "--all", "--namespace", fixture.Namespace, "--cascade=foreground")
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "Restored", "JobRunning")
}

const s3Cloud = `
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Secret, metadata: {name: s3}, stringData: {accessKeyId: lab, secretAccessKey: %q}}
- {apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {password: %q}}
- apiVersion: c5c3.io/v1alpha1
  kind: ControlPlane
  metadata: {name: small}
  spec:
    services: {glance: {enabled: false}, neutron: {enabled: false}, nova: {enabled: false}}
    backup:
      s3: {endpoint: "http://%s", bucket: backups, prefix: small, secretRef: {name: s3}}
      keySecretRef: {name: key}
    %s
`

func s3OpensElsewhere(t *testing.T) {
	const key = `a$b${c}$$ "p@:/#%41,+\`
	secret := rand.Text()
	address := run(t, "kubectl", "get", "nodes", `--output=jsonpath={.items[0].status.addresses[?(@.type=="InternalIP")].address}`) + ":9000"
	startProgram(t, fixture.RcloneVariable, []string{"RCLONE_AUTH_KEY=\"lab," + secret + `"`}, "serve", "s3", "--addr", address, t.TempDir())

	first, second := scratchNamespace(t, "original"), scratchNamespace(t, "copy")
	apply(t, first, s3Cloud, secret, key, address, "")
	waitReadyIn(t, first, fixture.ControlPlanes, "small")
	project := clientOf(t, first, "small")("project", "create", "--format=value", "--column=id", "kept")
	id := backUp(t, first, "small").Last.ID
	run(t, "kubectl", "delete", "namespace", first, "--wait=false")

	apply(t, second, s3Cloud, secret, "another key", address, "restore: {}")
	waitForConditionIn(t, second, fixture.ControlPlanes, "small", "Restored", "JobFailed", "wrong password")
	apply(t, second, s3Cloud, secret, key, address, `restore: {backup: "`+id+`"}`)
	waitReadyIn(t, second, fixture.ControlPlanes, "small")
	client := clientOf(t, second, "small")
	assert.Equal(t, project, client("project", "show", "--format=value", "--column=id", "kept"))
	endpoints := strings.Fields(client("endpoint", "list", "--format=value", "--column=URL"))
	assert.Len(t, endpoints, 4)
	for _, url := range endpoints {
		assert.Contains(t, url, "."+second+".svc")
	}
}
