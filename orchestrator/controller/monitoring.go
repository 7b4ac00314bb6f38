package controller

import (
	"context"
	"maps"

	mariadbv1 "github.com/mariadb-operator/mariadb-operator/api/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	"github.com/c5c3/c5c3/orchestrator/monitoring"
)

// +kubebuilder:rbac:groups=monitoring.coreos.com,resources=prometheusrules;servicemonitors,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch;create;patch;delete

const monitored = "Monitored"

var (
	alertsKind    = schema.GroupVersionKind{Group: "monitoring.coreos.com", Version: "v1", Kind: "PrometheusRule"}
	monitorKind   = alertsKind.GroupVersion().WithKind("ServiceMonitor")
	configMapKind = corev1.SchemeGroupVersion.WithKind("ConfigMap")
)

func (c *cloud) isMonitored() bool { return c.Spec.Global.Monitoring.Enabled }

func (c *cloud) monitoringSteps() []engine.Step {
	list := []engine.Step{{Name: "ages", Run: c.measureAges}}
	if !c.isMonitored() {
		return list
	}
	return append(list,
		engine.Step{Name: "probes", Condition: monitored, Optional: true, After: c.afterTLS(authorityStep), Run: c.measureAPIs},
		engine.Step{Name: "alerts", Condition: monitored, Optional: true, Run: c.applyAlerts},
		engine.Step{Name: "dashboard", Condition: monitored, Optional: true, Run: c.applyDashboard},
		engine.Step{Name: "rabbitmq-monitor", Condition: monitored, Optional: true, Run: c.monitorBroker})
}

func (c *cloud) monitoringMeta(suffix string) metav1.ObjectMeta {
	meta := c.childMeta(suffix)
	meta.Labels = map[string]string{}
	maps.Copy(meta.Labels, c.Spec.Global.Monitoring.Labels)
	return meta
}

func (c *cloud) applyMonitoring(ctx context.Context, p *engine.Pass, kind schema.GroupVersionKind, suffix string, spec fields) error {
	object, err := steps.Unstructured(kind, c.monitoringMeta(suffix), spec)
	if err != nil {
		return err
	}
	return p.Apply(ctx, object)
}

func (c *cloud) applyAlerts(ctx context.Context, p *engine.Pass) error {
	rules, err := monitoring.Cloud{Namespace: c.Namespace, Name: c.Name}.Rules()
	if err != nil {
		return err
	}
	return c.applyMonitoring(ctx, p, alertsKind, "alerts", fields{"groups": []fields{{"name": "c5c3", "rules": rules}}})
}

func (c *cloud) applyDashboard(ctx context.Context, p *engine.Pass) error {
	text, err := monitoring.Cloud{Namespace: c.Namespace, Name: c.Name}.Dashboard()
	if err != nil {
		return err
	}
	// Grafana's sidecar looks for this label, and puts the files of all namespaces in one directory.
	dashboard := &corev1.ConfigMap{ObjectMeta: c.monitoringMeta("dashboard"), Data: map[string]string{"c5c3." + c.Namespace + "." + c.Name + ".json": string(text)}}
	dashboard.Labels["grafana_dashboard"] = "1"
	return p.Apply(ctx, dashboard)
}

func (c *cloud) brokerMetricsPort() (name string, number int32) {
	if c.usesTLS() {
		return "prometheus-tls", 15691
	}
	return "prometheus", 15692
}

func (c *cloud) monitorBroker(ctx context.Context, p *engine.Pass) error {
	if !c.needsBroker() || c.Spec.Infrastructure.RabbitMQ.SecretRef != nil {
		return nil
	}
	name := c.child(rabbitmqStep)
	login := func(key string) fields { return fields{"name": name + "-default-user", "key": key} }
	endpoint := fields{"basicAuth": fields{"username": login("username"), "password": login("password")}}
	if endpoint["port"], _ = c.brokerMetricsPort(); c.usesTLS() {
		endpoint["scheme"] = "https"
		endpoint["tlsConfig"] = fields{"serverName": c.host(name), "ca": fields{"secret": fields{"name": c.child(bundleSecret), "key": steps.CAKey}}}
	}
	return c.applyMonitoring(ctx, p, monitorKind, rabbitmqStep, fields{"selector": fields{"matchLabels": c.brokerPods()}, "endpoints": []fields{endpoint}})
}

const exporterApp, exporterPort = "exporter", 9104

// addExporter has mariadb-operator run mysqld_exporter, and write its ServiceMonitor.
func (c *cloud) addExporter(server *mariadbv1.MariaDB) {
	server.Spec.Metrics = &mariadbv1.MariadbMetrics{Enabled: true, Exporter: mariadbv1.Exporter{
		Port: exporterPort, NodeSelector: server.Spec.NodeSelector, Tolerations: server.Spec.Tolerations,
		SecurityContext: server.Spec.SecurityContext, PodSecurityContext: server.Spec.PodSecurityContext,
	}}
	// Left to its default, the Go type would apply an empty name over that.
	server.Spec.Metrics.PasswordSecretKeyRef = mariadbv1.GeneratedSecretKeyRef{SecretKeySelector: mariadbSecret(server.Name + "-metrics-password"), Generate: true}
	server.Spec.Metrics.ServiceMonitor.PrometheusRelease = c.Spec.Global.Monitoring.Labels["release"]
}

// scrapes admits the pods that the Prometheus Operator runs, wherever that is.
func scrapes(port int32) workload.Access {
	return workload.Access{Ports: []int32{port}, From: []workload.Peer{workload.In(workload.Apps("prometheus", "prometheus-agent"))}}
}
