//go:build e2e

package suites

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

func askPrometheus(ctx context.Context, path string, data any) error {
	return getFromPrometheus(ctx, http.DefaultClient, "http://prometheus-operated."+fixture.UpstreamNamespace+".svc.cluster.local:9090/api/v1/"+path, data)
}

func getFromPrometheus(ctx context.Context, client *http.Client, address string, data any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer := struct {
		Data  any
		Error string
	}{Data: data}
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return fmt.Errorf("%s: %w", response.Status, err)
	} else if answer.Error != "" {
		return errors.New(answer.Error)
	}
	return nil
}

func waitForSeries(t *testing.T, query string) {
	t.Helper()
	eventually(t, changeTimeout, func(ctx context.Context) error {
		var found struct{ Result []any }
		if err := askPrometheus(ctx, "query?query="+url.QueryEscape(query), &found); err != nil || len(found.Result) > 0 {
			return err
		}
		return fmt.Errorf("nothing matches %s", query)
	})
}

// prometheusAlerts needs the backup and the test run of operationsEnd, for their panels.
func prometheusAlerts(t *testing.T) {
	pods := podLives(t, fixture.Namespace)
	patchCloud(t, `global: {monitoring: {enabled: true}}`)
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "Monitored", "Done")
	waitForSeries(t, `count(c5c3_api_up{namespace="openstack", name="cloud"} == 1) == 5`)

	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	require.NoError(t, json.Unmarshal([]byte(get[corev1.ConfigMap](t, fixture.Namespace, "configmap", "cloud-dashboard").Data["c5c3.openstack.cloud.json"]), &dashboard))
	require.NotEmpty(t, dashboard.Panels)
	for _, panel := range dashboard.Panels {
		waitForSeries(t, strings.ReplaceAll(panel.Targets[0].Expr, "$__range", "1h"))
	}
	for _, metric := range []string{"rabbitmq_alarms_memory_used_watermark", "rabbitmq_alarms_free_disk_space_watermark", "mysql_global_variables_max_connections"} {
		waitForSeries(t, metric)
	}
	waitForSeries(t, `count(up == 1) == count(up)`)
	waitForSeries(t, `absent(ALERTS{cloud="cloud", alertstate="firing"})`)
	assert.Subset(t, podLives(t, fixture.Namespace), pods, "turning monitoring on restarts nothing")

	t.Run("when Keystone is stopped", func(t *testing.T) {
		stopKeystone(t)
		stopped := time.Now()
		waitForSeries(t, `ALERTS{alertname="OpenStackAPIDown", alertstate="firing", cloud="cloud", namespace="openstack", service="keystone"}`)
		t.Logf("the alert fired after %s", time.Since(stopped).Round(time.Second))
	})
	waitForSeries(t, `absent(ALERTS{alertname="OpenStackAPIDown"})`)

	var loaded struct {
		Groups []struct {
			Rules []struct{ Name, Health, LastError string }
		}
	}
	require.NoError(t, askPrometheus(t.Context(), "rules", &loaded))
	require.Len(t, loaded.Groups, 1)
	for _, rule := range loaded.Groups[0].Rules {
		assert.Equal(t, "ok", rule.Health, "%s: %s", rule.Name, rule.LastError)
	}
}
