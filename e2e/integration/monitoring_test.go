package integration

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/c5c3/c5c3/lib-common/testenv"
)

// series lists the gauges about this namespace, each as its name, its labels' values and its own.
func (s space) series() (lines []string) {
	families, err := metrics.Registry.Gather()
	require.NoError(s.t, err)
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			words := []string{family.GetName()}
			for _, label := range metric.GetLabel() {
				words = append(words, label.GetValue())
			}
			if at := slices.Index(words, s.name); at >= 0 && metric.GetGauge() != nil {
				lines = append(lines, fmt.Sprint(strings.Join(slices.Delete(words, at, at+1), " "), " = ", metric.GetGauge().GetValue()))
			}
		}
	}
	return lines
}

func (s space) waitSeries(start string) {
	s.t.Helper()
	s.until(func() (bool, string) {
		all := strings.Join(s.series(), "\n")
		return strings.Contains(all, start), fmt.Sprintf("no %s in:\n%s", start, all)
	})
}

func TestMonitoringComesAndGoes(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`global: {monitoring: {enabled: true, labels: {release: ours}}}, services: {heat: {}, %s}`, keystoneOnly).waitReady().waitFor("Monitored", "Done")
	var children []handle
	for name, kind := range map[string]schema.GroupVersionKind{
		"cloud-alerts": testenv.Kind("monitoring.coreos.com/v1", "PrometheusRule"), "cloud-rabbitmq": testenv.Kind("monitoring.coreos.com/v1", "ServiceMonitor"),
		"cloud-dashboard": testenv.Kind("v1", "ConfigMap"),
	} {
		children = append(children, s.object(kind, name))
		assert.Equal(t, "ours", s.object(kind, name).field(".metadata.labels.release"), name)
	}
	database := s.object(mariadbKind("MariaDB"), "cloud-mariadb")
	assert.Equal(t, "ours", database.field(".spec.metrics.serviceMonitor.prometheusRelease"))
	assert.Equal(t, "cloud-mariadb-metrics-password", database.field(".spec.metrics.passwordSecretKeyRef.name"))
	s.waitSeries("c5c3_condition Ready Keystone cloud-keystone Ready = 1")
	s.waitSeries("c5c3_credential_issued_timestamp_seconds heat ControlPlane cloud database = 1.")

	cloud.patch(`metadata: {annotations: {c5c3.io/paused: "true"}}`)
	s.waitSeries("c5c3_condition Paused ControlPlane cloud Paused = 1")
	s.waitSeries("c5c3_api_up ControlPlane cloud keystone")

	cloud.patch(`{metadata: {annotations: null}, spec: {global: null}}`).waitReady()
	for _, child := range children {
		child.waitGone()
	}
	assert.Empty(t, database.field(".spec.metrics"))
	cloud.delete().waitGone()
	s.until(func() (bool, string) { return len(s.series()) == 0, fmt.Sprint("left: ", s.series()) })
}
