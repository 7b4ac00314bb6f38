//go:build e2e

package suites

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

func scale(t *testing.T, namespace, workload string, replicas int) {
	run(t, "kubectl", "scale", workload, "--namespace", namespace, fmt.Sprint("--replicas=", replicas))
}

func stop(t *testing.T, namespace, workload string) {
	scale(t, namespace, workload, 0)
	t.Cleanup(func() { scale(t, namespace, workload, 1) })
}

// stopKeystone pauses it first, or its operator would start it again.
func stopKeystone(t *testing.T) {
	ctl(t, "pause", "--service=keystone", "--timeout=1m")
	t.Cleanup(func() { ctl(t, "resume", "--timeout=1m") })
	scale(t, fixture.Namespace, "deployment/cloud-keystone-api", 0)
}

func statusNamesEachFault(t *testing.T) {
	placement := func(fields string) func(*testing.T) {
		return func(t *testing.T) { patchCloud(t, `services: {placement: {%s}}`, fields) }
	}
	for _, fault := range []struct {
		name  string
		plant func(*testing.T)
		words []string
	}{
		{"a wrong image", placement(`image: {tag: 2025.1-typo}`), []string{"ImageUnavailable", "placement:2025.1-typo"}},
		{"a missing Secret", placement(`extraVolumes: [{name: a, mountPath: /a, secretName: absent}]`), []string{"SecretMissing", "absent"}},
		{"a mistyped field", placement(`replicaz: 2`), []string{"InvalidSpec", "spec.services.placement", "replicaz"}},
		{"an unschedulable pod", placement(`nodeSelector: {rack: none}`), []string{"Unschedulable", "cloud-placement-api", "selector"}},
		{"too little memory", placement(`resources: {limits: {memory: 24Mi}}`), []string{"OutOfMemory", "cloud-placement-api"}},
		{"an option that stops the service", placement(`config: {placement_database: {max_pool_size: many}}`), []string{"cloud-placement-api", "max_pool_size"}},
		{"a wrong password", func(t *testing.T) {
			login := secretData(t, fixture.Namespace, "cloud-placement-database")
			apply(t, fixture.Namespace, `{apiVersion: v1, kind: Secret, metadata: {name: wrong}, stringData: {host: %q, username: %q, password: mistaken, ca.crt: %q}}`,
				login["host"], login["username"], login["ca.crt"])
			placement(`database: {secretRef: {name: wrong}}`)(t)
		}, []string{"DatabaseRefused", "Access denied"}},
		{"a full quota", func(t *testing.T) {
			run(t, "kubectl", "create", "quota", "tight", "--hard=pods=1", "--namespace", fixture.Namespace)
			t.Cleanup(func() { run(t, "kubectl", "delete", "quota", "tight", "--namespace", fixture.Namespace) })
			placement(`replicas: 2`)(t)
		}, []string{"PodRefused", "exceeded quota: tight"}},
		{"a failed migration", func(t *testing.T) {
			revision := sql(t, "SELECT version_num FROM placement.alembic_version")
			sql(t, "UPDATE placement.alembic_version SET version_num = 'unknown'")
			t.Cleanup(func() { sql(t, "UPDATE placement.alembic_version SET version_num = '%s'", strings.TrimSpace(revision)) })
			run(t, "ctr", "images", "tag", "--force", "ghcr.io/c5c3/placement:2025.1", "ghcr.io/c5c3/placement:2025.1-again")
			placement(`image: {tag: 2025.1-again}`)(t)
		}, []string{"JobFailed", "cloud-placement-migrate", "Can't locate revision"}},
		{"an operator that is not installed", func(t *testing.T) { patchCloud(t, `services: {heat: {}}`) }, []string{"OperatorMissing", "Install the chart heat-operator"}},
		{"a stopped operator", func(t *testing.T) {
			stop(t, fixture.OperatorNamespace, "deployment/placement-operator")
			placement(`replicas: 2`)(t)
		}, []string{"OperatorDown", "placement-operator is scaled to zero"}},
		{"a stopped Keystone", stopKeystone, []string{"cloud-keystone-api is scaled to zero", "c5c3ctl resume"}},
		{"a stopped database", func(t *testing.T) {
			suspend := func(value bool) {
				run(t, "kubectl", "patch", "mariadb", mariaDB, "--namespace", fixture.Namespace, "--type=merge", fmt.Sprintf(`--patch={"spec": {"suspend": %t}}`, value))
			}
			suspend(true)
			t.Cleanup(func() { suspend(false) })
			stop(t, fixture.Namespace, "statefulset/"+mariaDB)
			waitForCondition(t, "keystones", "cloud-keystone", "DatabaseReady", "DatabaseUnreachable")
		}, []string{"StatefulSet cloud-mariadb", "the database is scaled to zero"}},
	} {
		t.Run(fault.name, func(t *testing.T) {
			ctl(t, "status", "--until=Ready", "--timeout=10m")
			t.Cleanup(func() { patchCloud(t, `services: null`) })
			fault.plant(t)
			planted := time.Now()
			eventually(t, changeTimeout, func(context.Context) error {
				out, err := tryCtl(t, "", "status")
				_, cause, _ := strings.Cut(firstScreen(out), "\nCause")
				cause, advice, complete := strings.Cut(cause, "\nTo do")
				advice, _, _ = strings.Cut(advice, "\n")
				for _, word := range fault.words {
					if !complete || !strings.Contains(cause+advice, word) {
						return fmt.Errorf("the first cause lacks %q, or what to do:\n%s", word, out)
					}
				}
				t.Logf("after %s:\n%s", time.Since(planted).Round(time.Second), out)
				assert.Error(t, err, "its exit code")
				return nil
			})
		})
	}
}

// firstScreen is the lines that fit a terminal of 80 by 24.
func firstScreen(text string) string {
	var shown strings.Builder
	rows := 0
	for line := range strings.Lines(text) {
		if rows += (len([]rune(line)) + 79) / 80; rows <= 24 {
			shown.WriteString(line)
		}
	}
	return shown.String()
}
