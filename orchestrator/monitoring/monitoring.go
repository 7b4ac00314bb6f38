// Package monitoring holds a cloud's alert rules and its Grafana dashboard.
package monitoring

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/lib-common/engine"
)

// Runbooks has a section for each alert.
const Runbooks = "https://github.com/c5c3/c5c3/blob/main/docs/runbooks.md"

//go:embed alerts.yaml
var alerts []byte

// Cloud names a ControlPlane.
type Cloud struct{ Namespace, Name string }

// Rule is an alerting rule of Prometheus.
type Rule struct {
	Alert       string            `json:"alert"`
	Expr        string            `json:"expr"`
	For         string            `json:"for"`
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
}

func (c Cloud) query(text string) string {
	in := func(label, value string) string { return fmt.Sprintf("namespace=%q, %s=%q", c.Namespace, label, value) }
	return strings.NewReplacer(
		"$cloud", `kind="ControlPlane", `+in("name", c.Name), "$tempest", in("name", c.Name), "$namespace", fmt.Sprintf("namespace=%q", c.Namespace),
		"$broker", in("service", c.Name+"-rabbitmq"), "$database", in("service", c.Name+"-mariadb-metrics"),
	).Replace(text)
}

// Rules returns the cloud's alerts.
func (c Cloud) Rules() (rules []Rule, err error) {
	var list []struct{ Alert, Expr, For, Severity, Summary string }
	err = yaml.UnmarshalStrict(alerts, &list)
	for _, a := range list {
		rules = append(rules, Rule{
			Alert: a.Alert, Expr: c.query(a.Expr), For: a.For,
			Labels:      map[string]string{"severity": a.Severity, "namespace": c.Namespace, "cloud": c.Name},
			Annotations: map[string]string{"summary": a.Summary, "runbook_url": Runbooks + "#" + strings.ToLower(a.Alert)},
		})
	}
	return rules, err
}

var panels = []struct{ kind, title, unit, legend, query string }{
	{"state-timeline", "Conditions", "bool", "{{condition}}", `max by (condition) (c5c3_condition{$cloud, condition=~".*Ready|BackedUp|TestsPassed"})`},
	{"state-timeline", "APIs up", "bool", "{{service}}", `max by (service) (c5c3_api_up{$cloud})`},
	{"bargauge", "API availability", "percentunit", "{{service}}", `avg by (service) (avg_over_time(c5c3_api_up{$cloud}[$__range]))`},
	{"timeseries", "API latency", "s", "{{service}}", `max by (service) (c5c3_api_duration_seconds{$cloud})`},
	{"bargauge", "Mean time to Ready", "s", "{{kind}}", `sum by (kind) (c5c3_time_to_ready_seconds_sum{$namespace}) / sum by (kind) (c5c3_time_to_ready_seconds_count{$namespace})`},
	{"bargauge", "Age of credentials", "s", "{{credential}} {{type}}", `time() - max by (credential, type) (c5c3_credential_issued_timestamp_seconds{$cloud})`},
	{"bargauge", "Certificates expire in", "s", "{{certificate}}", `min by (certificate) (c5c3_certificate_expiry_timestamp_seconds{$cloud}) - time()`},
	{"stat", "Age of the last backup", "s", "", `time() - max(c5c3_backup_timestamp_seconds{$cloud})`},
	{"stat", "Tempest's last run", "none", "{{result}}", `max by (result) (c5c3_tempest_tests{$tempest})`},
	{"timeseries", "Messages waiting in RabbitMQ", "none", "{{pod}}", `rabbitmq_queue_messages_ready{$broker}`},
	{"timeseries", "Connections to MariaDB", "none", "{{instance}}", `mysql_global_status_threads_connected{$database}`},
}

// Dashboard returns the cloud's dashboard in Grafana's JSON.
func (c Cloud) Dashboard() ([]byte, error) {
	type object = map[string]any
	const width, height = 12, 10
	var list []object
	for i, p := range panels {
		colors := object{"mode": "palette-classic"}
		if p.unit == "bool" {
			colors = object{"mode": "continuous-RdYlGr"}
		}
		defaults := object{"unit": p.unit, "color": colors, "min": 0}
		if p.unit == "bool" || p.unit == "percentunit" {
			defaults["max"] = 1
		}
		list = append(list, object{
			"id": i + 1, "type": p.kind, "title": p.title, "datasource": object{"type": "prometheus", "uid": "${datasource}"},
			"gridPos":     object{"x": i % 2 * width, "y": i / 2 * height, "w": width, "h": height},
			"fieldConfig": object{"defaults": defaults}, "options": object{"orientation": "horizontal"},
			"targets": []object{{"refId": "A", "expr": c.query(p.query), "legendFormat": p.legend}},
		})
	}
	return json.MarshalIndent(object{
		"uid": "c5c3-" + engine.Digest(c), "title": "c5c3: " + c.Namespace + "/" + c.Name, "tags": []string{"c5c3"}, "schemaVersion": 39,
		"refresh": "1m", "time": object{"from": "now-6h", "to": "now"}, "panels": list,
		"templating": object{"list": []object{{"name": "datasource", "type": "datasource", "query": "prometheus"}}},
	}, "", " ")
}
