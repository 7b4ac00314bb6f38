package controller

import (
	"context"
	"maps"
	"slices"
	"strings"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// datasourceDomain ties the Datasources to the process that syncs them.
const datasourceDomain = "nova"

// inventory lists what the Nova datasource fetches from each API.
var inventory = map[string][]string{
	"nova":      {"servers", "hypervisors", "flavors", "aggregates", "migrations"},
	"placement": {"resourceProviders", "resourceProviderTraits", "resourceProviderInventoryUsages"},
}

// datasourceSpecs returns the spec of each Datasource by its name, given the names of the Secrets that they read.
func (c *cortex) datasourceSpecs(databaseSecret, prometheusSecret string) map[string]any {
	specs := map[string]any{}
	add := func(name, kind string, source map[string]any) {
		specs[c.globalName(strings.ToLower(name))] = map[string]any{
			"schedulingDomain": datasourceDomain, "databaseSecretRef": ownSecret(databaseSecret), "type": kind, kind: source,
		}
	}
	if c.Spec.Datasources.Nova.Enabled {
		for api, resources := range inventory {
			for _, resource := range resources {
				add(api+"-"+resource, "openstack", map[string]any{
					"secretRef": ownSecret(c.loginSecret), "syncInterval": "600s", "type": api, api: map[string]string{"type": resource},
				})
			}
		}
	}
	if c.Spec.Datasources.Prometheus.Enabled {
		add("prometheus-steal-time", "prometheus", map[string]any{
			"secretRef": ownSecret(prometheusSecret), "type": "kvm_libvirt_domain_metric", "alias": "kvm_libvirt_domain_steal_pct",
			// Nanoseconds in each second, as a percentage.
			"query":     "max by (domain) (rate(kvm_domain_libvirt_vcpu_delay_nanoseconds[5m])) / 1e7",
			"timeRange": "1200s", "interval": "300s", "resolution": "60s",
		})
	}
	return specs
}

// runDatasources runs one pod, since two would both rewrite the tables.
func (c *cortex) runDatasources(ctx context.Context, p *engine.Pass) error {
	databaseSecret, err := steps.Files(ctx, p, ownNamespace, "database", c.database)
	if err != nil {
		return err
	}
	var prometheusSecret string
	if prometheus := c.Spec.Datasources.Prometheus; prometheus.Enabled {
		url := strings.TrimSuffix(string(prometheus.Endpoint), "/")
		if prometheusSecret, err = steps.Files(ctx, p, ownNamespace, "prometheus", map[string]string{"url": url}); err != nil {
			return err
		}
	}
	specs := c.datasourceSpecs(databaseSecret, prometheusSecret)
	for _, name := range slices.Sorted(maps.Keys(specs)) {
		datasource, err := applyUpstream(ctx, p, datasourceKind, name, specs[name])
		if err != nil {
			return err
		}
		c.datasources = append(c.datasources, datasource)
	}

	pod, err := c.manager(ctx, p, "datasources", role{domain: datasourceDomain, controllers: []string{"datasource-controllers"}})
	if err != nil {
		return err
	}
	// A process that has just started syncs at once, so another database does not stay empty until the next round.
	pod.Exclusive, pod.Inputs = true, databaseSecret
	return steps.Deploy(ctx, p, pod, commonv1.Workload{})
}

func (c *cortex) checkSynced(_ context.Context, p *engine.Pass) error {
	for _, datasource := range c.datasources {
		if err := awaitUpstream(p, datasource); err != nil {
			return err
		}
	}
	return nil
}
