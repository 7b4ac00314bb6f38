package controller

import (
	"context"
	"slices"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// Ports that only the members of one store, or its operator, use.
var (
	galeraPorts      = []int32{4444, 4567, 4568}
	galeraAgentPorts = []int32{5555}
)

func (c *cloud) namesOf(matches func(service) bool) (names []string) {
	for _, s := range c.enabled() {
		if matches(s) {
			names = append(names, s.Name)
		}
	}
	return names
}

// fenceStores leaves MariaDB's policy with the ControlPlane, so a server that is kept can be reached for a backup.
func (c *cloud) fenceStores(ctx context.Context, p *engine.Pass) error {
	var answers []error
	fence := func(name string, pods map[string]string, accesses ...workload.Access) {
		answers = append(answers, steps.Fence(ctx, p, &c.Spec.Global.NetworkPolicy, c.childMeta(name), pods, accesses...))
	}
	infrastructure := c.Spec.Infrastructure

	if c.needsMariaDB() && infrastructure.MariaDB.SecretRef == nil {
		// Nothing tells where another project's operator is installed.
		users, members, upstream := c.namesOf(service.sharesDatabase), workload.Apps("mariadb"), workload.In(workload.Apps("mariadb-operator"))
		sql := workload.Access{Ports: []int32{mariadbPort}, Hypervisors: c.hasAgentWithDatabase(), From: []workload.Peer{
			workload.Apps(users...), c.settings.Operators(append(users, "c5c3")...), members, upstream,
		}}
		if c.Spec.Backup != nil {
			sql.From = append(sql.From, workload.Apps(catalog.BackupApp))
		}
		if c.isMonitored() {
			sql.From = append(sql.From, workload.Apps(exporterApp))
			fence("mariadb-metrics", map[string]string{workload.AppLabel: exporterApp, workload.InstanceLabel: c.child("mariadb-metrics")}, scrapes(exporterPort))
		}
		if c.usesMaxScale() {
			fence(maxScale, c.maxScalePods(), sql, workload.Access{Ports: []int32{maxScaleAdminPort}, From: []workload.Peer{upstream}})
			sql.From = append(sql.From, workload.Apps(maxScale))
		}
		fence(mariadbStep, c.mariadbPods(), sql,
			workload.Access{Ports: galeraPorts, From: []workload.Peer{members}},
			workload.Access{Ports: galeraAgentPorts, From: []workload.Peer{upstream}})
	}
	if c.needsBroker() && infrastructure.RabbitMQ.SecretRef == nil {
		amqp, management := brokerPorts(c.usesTLS())
		users := c.namesOf(func(s service) bool { return s.sharesBroker() || c.sharesNotifications(s) })
		name, orchestrator := c.child(rabbitmqStep), c.settings.Operators("c5c3")
		accesses := []workload.Access{
			{Ports: []int32{amqp}, Hypervisors: true, From: []workload.Peer{workload.Apps(users...), orchestrator}},
			{Ports: []int32{management}, From: []workload.Peer{orchestrator, workload.In(workload.Apps("rabbitmq-cluster-operator"))}},
			// A stream's replicas talk on ports of their own.
			{From: []workload.Peer{workload.Apps(name)}},
		}
		if _, port := c.brokerMetricsPort(); c.isMonitored() {
			accesses = append(accesses, scrapes(port))
		}
		fence(rabbitmqStep, c.brokerPods(), accesses...)
	}
	if c.needsCache() && infrastructure.Memcached.SecretRef == nil {
		users := c.namesOf(func(s service) bool { return s.Caches || (s.Type != "" && !c.usesTLS()) })
		access := workload.Access{Ports: []int32{memcachedPort}}
		if len(users) > 0 {
			access.From = []workload.Peer{workload.Apps(users...)}
		}
		fence(memcachedStep, map[string]string{workload.AppLabel: memcachedStep, workload.InstanceLabel: c.Name}, access)
	}
	return engine.MostUrgent(answers...)
}

func (c *cloud) hasAgentWithDatabase() bool {
	octavia, ironic := c.service(catalog.Octavia.Name), c.service(catalog.Ironic.Name)
	return c.hasLVM() || (octavia.enabled && octavia.overlay.has("amphora")) || (ironic.enabled && ironic.overlay.has("provisioning"))
}

func (c *cloud) hasLVM() bool {
	cinder := c.service(catalog.Cinder.Name)
	backends, _ := cinder.overlay.get("backends").([]any)
	return cinder.enabled && slices.ContainsFunc(backends, func(backend any) bool {
		object, _ := backend.(map[string]any)
		return object["lvm"] != nil
	})
}
