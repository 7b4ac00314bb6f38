//go:build e2e

package suites

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
)

const (
	// The passwords hold what oslo.config, URLs, Alembic, shells and flag parsers each treat specially.
	databasePassword = `-x a$b${c}$$ p@:/#%41,+ 'db"`
	adminPassword    = `-y p@:/#%41,+ a$b${c}$$ "admin'`

	mariaDB       = fixture.Cloud + "-mariadb"
	keystoneChart = "keystone-operator"
)

const loneKeystoneManifests = `
apiVersion: v1
kind: Secret
metadata:
  name: %[1]s-database
  labels: {app.kubernetes.io/instance: %[1]s}
stringData: {host: %[2]s, port: "3306", username: %[1]s, password: %[3]q, ca.crt: %[5]q}
---
apiVersion: v1
kind: Secret
metadata:
  name: %[1]s-login
  labels: {app.kubernetes.io/instance: %[1]s}
stringData: {password: %[4]q}
---
apiVersion: keystone.openstack.c5c3.io/v1alpha1
kind: Keystone
metadata:
  name: %[1]s
spec:
  replicas: 1
  database:
    secretRef: {name: %[1]s-database}
    database: %[1]s
  bootstrap:
    adminUser: admin
    adminPasswordSecretRef: {name: %[1]s-login, key: password}
`

// loneKeystone runs while no ControlPlane exists, over the MariaDB that the deleted one kept.
func loneKeystone(t *testing.T, databaseCA string) {
	require.Empty(t, run(t, "kubectl", "get", fixture.ControlPlanes, "--all-namespaces", "--output=name"))
	keepOnlyReleasedKeystoneOperator(t)

	// It names the resource, the database and its user alike.
	name := "lone" + strings.ToLower(rand.Text()[:6])
	t.Cleanup(func() { sql(t, "DROP DATABASE IF EXISTS %[1]s; DROP USER IF EXISTS %[1]s", name) })
	sql(t, "CREATE DATABASE %[1]s; GRANT ALL ON %[1]s.* TO %[1]s IDENTIFIED BY '%[2]s'", name, strings.ReplaceAll(databasePassword, "'", "''"))

	t.Cleanup(func() {
		run(t, "kubectl", "delete", keystones, name, "--namespace", fixture.Namespace, "--ignore-not-found", "--timeout=2m")
		run(t, "kubectl", "delete", "secrets", "--namespace", fixture.Namespace, "--selector=app.kubernetes.io/instance="+name)
	})
	host := mariaDB + "." + fixture.Namespace + ".svc.cluster.local"
	manifests := fmt.Appendf(nil, loneKeystoneManifests, name, host, databasePassword, adminPassword, databaseCA)
	require.NoError(t, cluster.Apply(t.Context(), manifests, "--namespace", fixture.Namespace))
	waitReady(t, keystones, name)

	t.Run("issues a token", func(t *testing.T) { issuesToken(t, name) })
	t.Run("reports lost data", func(t *testing.T) { reportsLostData(t, name) })
}

func issuesToken(t *testing.T, name string) {
	keystone := get[struct{ Status struct{ Endpoint string } }](t, fixture.Namespace, keystones, name)
	login := gophercloud.AuthOptions{
		IdentityEndpoint: keystone.Status.Endpoint,
		Username:         "admin",
		Password:         adminPassword,
		DomainID:         "default",
		TenantName:       "admin",
	}
	var provider *gophercloud.ProviderClient
	// The Service's rules may trail the pod's readiness by a moment.
	eventually(t, 15*time.Second, func(ctx context.Context) (err error) {
		provider, err = openstack.AuthenticatedClient(ctx, login)
		return err
	})
	signingKey(t, name, provider.Token())

	login.Password = strings.ReplaceAll(adminPassword, "$$", "$")
	_, err := openstack.AuthenticatedClient(t.Context(), login)
	assert.True(t, gophercloud.ResponseCodeIs(err, 401), "a login with a mangled password: %v", err)
}

func reportsLostData(t *testing.T, name string) {
	sql(t, "DROP DATABASE %[1]s; CREATE DATABASE %[1]s", name)

	var keystone fixture.Resource
	eventually(t, time.Minute, func(ctx context.Context) (err error) {
		keystone, err = kubectl.Get[fixture.Resource](ctx, cluster, keystones, name, "--namespace", fixture.Namespace)
		if database := keystone.Condition("DatabaseReady"); err == nil && database.Reason != "DataLost" {
			return fmt.Errorf("DatabaseReady is %s (%s): %s", database.Status, database.Reason, database.Message)
		}
		return err
	})
	assert.Equal(t, metav1.ConditionFalse, keystone.Condition("Ready").Status)
	assert.Empty(t, sql(t, "SHOW TABLES FROM %s", name), "tables created over the lost ones")
}

func sql(t *testing.T, format string, args ...any) string {
	t.Helper()
	return sqlIn(t, mariaDB+"-0", format, args...)
}

func sqlIn(t *testing.T, member, format string, args ...any) string {
	t.Helper()
	client := reading(fmt.Sprintf(format, args...), "sh", "-c", `MYSQL_PWD=$MARIADB_ROOT_PASSWORD exec mariadb --user=root --skip-column-names`)
	return run(t, append([]string{"kubectl", "exec", member, "--namespace", fixture.Namespace, "--container=mariadb", "--"}, client...)...)
}

// keepOnlyReleasedKeystoneOperator uninstalls our charts until the test ends, and installs keystone's with its own binary.
func keepOnlyReleasedKeystoneOperator(t *testing.T) {
	image := os.Getenv(fixture.KeystoneOperatorImageVariable)
	repository, tag, ok := strings.Cut(image, ":")
	require.True(t, ok, "%s is %q", fixture.KeystoneOperatorImageVariable, image)

	for _, chart := range installedCharts(t) {
		var values struct {
			Image struct{ Repository, Tag string }
		}
		require.NoError(t, json.Unmarshal([]byte(run(t, "helm", "get", "values", chart, "--namespace", fixture.OperatorNamespace, "--output=json")), &values))
		t.Cleanup(func() { output(t, fixture.InstallChart(chart, values.Image.Repository, values.Image.Tag)) })
		run(t, "helm", "uninstall", chart, "--namespace", fixture.OperatorNamespace)
	}
	eventually(t, changeTimeout, func(ctx context.Context) error {
		pods, err := cluster.Output(ctx, "get", "pods", "--namespace", fixture.OperatorNamespace, "--output=name")
		if pods != "" {
			return fmt.Errorf("operators still run: %s", pods)
		}
		return err
	})

	output(t, fixture.InstallChart(keystoneChart, repository, tag))
	run(t, "kubectl", "rollout", "status", "deployment", "--namespace", fixture.OperatorNamespace, "--timeout="+changeTimeout.String())
	require.Equal(t, []string{keystoneChart}, installedCharts(t))
	require.Equal(t, image, run(t, "kubectl", "get", "pods", "--namespace", fixture.OperatorNamespace, "--output=jsonpath={.items[*].spec.containers[*].image}"))
}

func installedCharts(t *testing.T) []string {
	t.Helper()
	return strings.Fields(run(t, "helm", "list", "--short", "--namespace", fixture.OperatorNamespace))
}
