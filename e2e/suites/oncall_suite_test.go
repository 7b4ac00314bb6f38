//go:build e2e

package suites

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

// TestOnCall uses c5c3ctl and Prometheus as the person on call does.
func TestOnCall(t *testing.T) {
	runInTurn(t, []cloudTest{
		{"doctor and clouds", doctorAndClouds},
		{"status names each fault", statusNamesEachFault},
		{"plan predicts each change", planPredictsEachChange},
		{"operations are followed to their end", operationsEnd},
		{"a backup is restored", backupIsRestored},
		{"Prometheus scrapes the cloud, and alerts", prometheusAlerts},
		{"a bundle has no secret", bundleHasNoSecret},
		{"plan predicts an upgrade", planPredictsAnUpgrade},
	})
}

// tryCtl returns c5c3ctl's standard output, also when it fails.
func tryCtl(t *testing.T, input string, args ...string) (string, error) {
	var out bytes.Buffer
	c := command.New(append([]string{"c5c3ctl", "--namespace", fixture.Namespace}, args...)...)
	c.Stdin, c.Stdout, c.Stderr = strings.NewReader(input), &out, t.Output()
	err := command.Local{}.Run(context.Background(), c)
	return out.String(), err
}

func ctl(t *testing.T, args ...string) string {
	t.Helper()
	out, err := tryCtl(t, "", args...)
	require.NoError(t, err, out)
	return out
}

func doctorAndClouds(t *testing.T) {
	report := ctl(t, "doctor")
	t.Log(report)
	assert.NotContains(t, report, "!")
	report, err := tryCtl(t, ctl(t, "init", "--services=heat"), "doctor", "-f", "-")
	assert.Error(t, err)
	assert.Regexp(t, `✗ heat-operator +the cluster has no kind Heat`, report)
	assert.Contains(t, run(t, "kubectl", "c5c3", "status", "-n", fixture.Namespace), "Ready, 6/6")

	// The real client, in a directory that has nothing else.
	apply(t, scratchNamespace(t, "clouds"), `{apiVersion: v1, kind: Pod, metadata: {name: client}, spec: {terminationGracePeriodSeconds: 0,
  securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}},
  containers: [{name: client, image: "ghcr.io/c5c3/openstack-client:2025.1", command: [sleep, "600"],
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}}`)
	run(t, "kubectl", "wait", "pod/client", "--namespace=clouds", "--for=condition=Ready", "--timeout=2m")
	client := reading(ctl(t, "clouds"), "sh", "-c", "cd /tmp && cat >clouds.yaml && openstack --os-cloud admin server list")
	assert.Contains(t, inPod(t, "clouds", "client", client...), "demo")
}

func operationsEnd(t *testing.T) {
	const timeout = "--timeout=10m"
	before := secretData(t, fixture.Namespace, "cloud-placement-database")["username"]
	assert.Contains(t, ctl(t, "rotate", "--service=placement", "--type=database", timeout), "Rotated")
	assert.NotEqual(t, before, secretData(t, fixture.Namespace, "cloud-placement-database")["username"])
	_, err := tryCtl(t, "", "rotate", "--service=placement", "--type=messaging", timeout)
	assert.Error(t, err, "Placement has no broker")
	assert.NotContains(t, run(t, "kubectl", "get", "credentialrotations", "--namespace", fixture.Namespace), "messaging")

	keys := secretData(t, fixture.Namespace, "cloud-keystone-fernet-keys")
	assert.Contains(t, ctl(t, "rotate", "--type=fernetKeys", timeout), "Rotated")
	assert.NotEqual(t, keys, secretData(t, fixture.Namespace, "cloud-keystone-fernet-keys"))

	patchCloud(t, `backup: {volume: {size: 1Gi}}, tempest: {tests: {includeRegex: 'tempest\.api\.identity\.v3\.test_api_discovery'}}`)
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "TempestReady", "Done")
	made := ctl(t, "backup", timeout)
	assert.Contains(t, made, controlPlane(t).Status.Backup.Last.ID)
	assert.Regexp(t, `^[1-9]\d* passed, 0 failed`, ctl(t, "test", timeout))
}

func backupIsRestored(t *testing.T) {
	const namespace = "restored"
	const cloud = `{apiVersion: c5c3.io/v1alpha1, kind: ControlPlane, metadata: {name: small}, spec: {backup: {volume: {size: 1Gi}},
  services: {placement: {enabled: false}, glance: {enabled: false}, neutron: {enabled: false}, nova: {enabled: false}}}}`
	apply(t, scratchNamespace(t, namespace), cloud)
	ctl(t, "status", "-n", namespace, "--until=Ready", "--timeout=10m")
	ctl(t, "backup", "-n", namespace, "--timeout=5m")
	password := secretData(t, namespace, "small-admin-password")
	_, err := tryCtl(t, cloud, "restore", "-n", namespace, "-f", "-")
	assert.Error(t, err, "over a cloud that exists")

	deleteNamespace(t, namespace, changeTimeout)
	out, err := tryCtl(t, cloud, "restore", "-n", scratchNamespace(t, namespace), "-f", "-", "--timeout=10m")
	require.NoError(t, err)
	assert.Equal(t, "Restored, and Ready.\n", out)
	assert.Equal(t, password, secretData(t, namespace, "small-admin-password"))
}

func bundleHasNoSecret(t *testing.T) {
	const inSpec = "written-into-the-spec"
	patchCloud(t, `services: {placement: {config: {DEFAULT: {debug: true}, profiler: {hmac_keys: %s}}}}`, inSpec)
	t.Cleanup(func() { patchCloud(t, `services: null`) })
	waitCloudReady(t)
	secrets := map[string]string{"an option": inSpec}
	for _, secret := range get[corev1.SecretList](t, fixture.Namespace, "secrets").Items {
		for key, value := range secret.Data {
			if strings.Contains(strings.ToLower(key), "secret") || key == "password" || key == "key" || strings.HasSuffix(secret.Name, "-keys") {
				secrets[secret.Name+" "+key] = string(value)
			}
		}
	}
	require.Greater(t, len(secrets), 20)
	leak := secretData(t, fixture.Namespace, "cloud-mariadb-root")["password"]
	run(t, "kubectl", "exec", "deployment/cloud-placement-api", "--namespace", fixture.Namespace, "--", "sh", "-c",
		`echo "a careless line: $0" >"$(dirname "$(grep -lx uwsgi /proc/[0-9]*/comm | head -1)")/fd/2"`, leak)

	unzipped, err := gzip.NewReader(strings.NewReader(ctl(t, "bundle", "--to=-")))
	require.NoError(t, err)
	var names, all strings.Builder
	for files := tar.NewReader(unzipped); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		require.NoError(t, err)
		content, err := io.ReadAll(files)
		require.NoError(t, err)
		fmt.Fprintln(&names, header.Name)
		all.Write(content)
		for name, value := range secrets {
			assert.False(t, bytes.Contains(content, []byte(value)), "%s has %s", header.Name, name)
		}
	}
	for _, want := range []string{"status.txt", "openstack/controlplane.c5c3.io.yaml", "openstack/event.yaml", "openstack-agents/logs/", "c5c3-system/logs/c5c3-operator"} {
		assert.Contains(t, names.String(), want)
	}
	assert.Positive(t, strings.Count(all.String(), "a careless line: ***"), "the log, without the password")
}
