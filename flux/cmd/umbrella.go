package main

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/c5c3/c5c3/charts"
)

func writeUmbrella(all []charts.Chart) error {
	umbrella, err := charts.Read("charts", charts.Umbrella)
	if err != nil {
		return err
	}
	// Each chart's own schema checks what is under its name.
	properties := fields{"global": fields{"type": "object"}}
	umbrella.Dependencies = nil
	for _, chart := range all {
		properties[chart.Name] = fields{"type": "object"}
		umbrella.Dependencies = append(umbrella.Dependencies, charts.Dependency{
			Name: chart.Name, Version: chart.Version, Repository: "file://../" + chart.Name, Condition: chart.Name + ".enabled",
		})
	}
	schema, err := json.MarshalIndent(fields{
		"$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "additionalProperties": false, "properties": properties,
	}, "", "  ")
	if err != nil {
		return err
	}
	dir := filepath.Join("charts", charts.Umbrella)
	if err := os.WriteFile(filepath.Join(dir, "values.schema.json"), append(schema, '\n'), 0o644); err != nil {
		return err
	}
	return write(filepath.Join(dir, "Chart.yaml"), "# `make generate` writes the dependencies.\n", umbrella)
}
