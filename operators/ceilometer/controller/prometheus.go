package controller

import (
	"cmp"
	"context"
	"fmt"
	"net/url"

	"golang.org/x/crypto/bcrypt"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	prometheusTag  = "2.53"
	prometheusUser = "openstack"
	// defaultRetentionDays covers a month, from whose start CloudKitty rates a new project.
	defaultRetentionDays = 35
)

var prometheusKeys = &service.Keys{Names: []string{"password", "hash"}, Generate: func() (map[string]string, error) {
	password := steps.Password()
	hash, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.MinCost) // A random password needs no slow hash.
	return map[string]string{"password": password, "hash": string(hash)}, err
}}

func prometheusAccess() workload.Access {
	clients := []string{catalog.Ceilometer.Name}
	for _, s := range catalog.All() {
		if s.ReadsMetrics {
			clients = append(clients, s.Name)
		}
	}
	return workload.Access{Ports: []int32{catalog.Ceilometer.Port}, From: []workload.Peer{workload.Apps(clients...)}}
}

// providePrometheus publishes the server under one name, whoever runs it.
func (m *meters) providePrometheus(ctx context.Context, p *engine.Pass) (err error) {
	if ref := m.spec.Prometheus.SecretRef; ref != nil {
		m.Inputs.Prometheus, err = steps.ReadPrometheus(ctx, p, "spec.prometheus.secretRef", ref.Name)
	} else {
		m.Inputs.Prometheus, err = m.runPrometheus(ctx, p)
	}
	if err != nil {
		return err
	}
	published := steps.NamedSecret(p, m.Resource.GetName()+"-"+catalog.Metrics)
	published.Data = steps.Bytes(m.Inputs.Prometheus.Data())
	m.Status.Endpoint = m.Inputs.Prometheus.URL.String()
	return p.Apply(ctx, published)
}

func (m *meters) runPrometheus(ctx context.Context, p *engine.Pass) (steps.Prometheus, error) {
	address, err := url.Parse(m.Endpoint())
	if err != nil {
		return steps.Prometheus{}, err
	}
	web := object{"basic_auth_users": object{prometheusUser: m.Inputs.Keys["hash"]}}
	if m.Spec.TLS.On() {
		web["tls_server_config"] = object{"cert_file": service.CertPath, "key_file": service.KeyPath}
	}
	server := steps.Prometheus{URL: address, Username: prometheusUser, Password: m.Inputs.Keys["password"], CA: m.Inputs.Certificate.CA}
	return server, m.RunStore(ctx, p, service.Store{
		Name: catalog.Metrics, Tag: prometheusTag, Spec: m.spec.Prometheus, Service: m.ServiceName(service.API), Port: catalog.Ceilometer.Port,
		Command: []string{
			"prometheus", "--config.file=" + service.Path("prometheus.yaml"), "--web.config.file=" + service.Path("web.yaml"), "--web.enable-remote-write-receiver",
			"--storage.tsdb.path=" + service.StoreDir, fmt.Sprintf("--storage.tsdb.retention.time=%dd", cmp.Or(m.spec.RetentionDays, defaultRetentionDays)),
		},
		// Samples that have waited in the broker come late, and in any order.
		Files: map[string]string{"prometheus.yaml": "storage: {tsdb: {out_of_order_time_window: 1d}}\n", "web.yaml": encode(web)},
	})
}
