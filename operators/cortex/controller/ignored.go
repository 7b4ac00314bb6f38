package controller

import (
	"context"

	"github.com/c5c3/c5c3/lib-common/engine"
)

// ignoredField is a field that is set and has no effect.
type ignoredField struct{ name, why string }

// reportIgnored waits for no other step, so that the condition is there while they are stuck.
func (c *cortex) reportIgnored(_ context.Context, p *engine.Pass) error {
	for _, field := range c.ignoredFields() {
		p.Ignore(field.name, field.why)
	}
	return nil
}

func (c *cortex) ignoredFields() (fields []ignoredField) {
	add := func(isSet bool, name, why string) {
		if isSet {
			fields = append(fields, ignoredField{name, why})
		}
	}
	spec := c.Spec
	nova, prometheus := spec.Pipelines.Nova, spec.Datasources.Prometheus
	add(spec.Keystone.AppCredentialRef != nil, "spec.keystone.appCredentialRef", "Cortex can log in only with a password")
	add(spec.Keystone.Region != "", "spec.keystone.region", "Cortex cannot choose among regions")
	add(spec.Database.Image != nil && spec.Database.SecretRef != nil, "spec.database.image", "secretRef names an existing database")
	add(spec.Datasources.Nova.Endpoint != "", "spec.datasources.nova.endpoint", "Cortex finds Nova in Keystone's catalog")
	add(!prometheus.Enabled && prometheus.Endpoint != "", "spec.datasources.prometheus.endpoint", "the datasource is not enabled")
	add(!nova.Enabled && len(nova.Filters) > 0, "spec.pipelines.nova.filters", "the pipeline is not enabled")
	add(!nova.Enabled && len(nova.Weighers) > 0, "spec.pipelines.nova.weighers", "the pipeline is not enabled")
	if nova.Enabled {
		fields = append(fields, translate(nova).ignored...)
	}
	return fields
}
