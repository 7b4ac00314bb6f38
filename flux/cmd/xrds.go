package main

import (
	"fmt"
	"os"
	"path/filepath"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

func writeXRDs(claims string) error {
	entries, err := os.ReadDir(claims)
	if err != nil {
		return fmt.Errorf("reading -claims: %w", err)
	}
	files := map[string][]any{}
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(claims, entry.Name()))
		if err != nil {
			return err
		}
		var claim apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(text, &claim); err != nil {
			return fmt.Errorf("%s: %w", entry.Name(), err)
		}
		files[claim.Spec.Names.Singular+".yaml"] = []any{xrdOf(claim.Spec)}
	}
	return writeDirectory(filepath.Join("flux", "apps", "crossplane", "xrds"), files)
}

// xrdOf has the version v1, the only one with claims, which Crossplane 1.20 and 2 both serve.
func xrdOf(claim apiextensionsv1.CustomResourceDefinitionSpec) fields {
	names, version := claim.Names, claim.Versions[0]
	schema := version.Schema.OpenAPIV3Schema
	for _, crossplanes := range []string{"apiVersion", "kind", "metadata"} {
		delete(schema.Properties, crossplanes)
	}
	return fields{
		"apiVersion": "apiextensions.crossplane.io/v1", "kind": "CompositeResourceDefinition", "metadata": fields{"name": "x" + names.Plural + "." + claim.Group},
		"spec": fields{
			"group": claim.Group, "names": fields{"kind": "X" + names.Kind, "plural": "x" + names.Plural}, "claimNames": fields{"kind": names.Kind, "plural": names.Plural},
			"defaultCompositionRef": fields{"name": names.Singular + "-production"},
			// A claim stays, and keeps its pools, until what it made is gone.
			"defaultCompositeDeletePolicy": "Foreground",
			"versions": []fields{{
				"name": version.Name, "served": true, "referenceable": true, "schema": version.Schema, "additionalPrinterColumns": version.AdditionalPrinterColumns,
			}},
		},
	}
}
