{{/*
Helm never upgrades what is in a chart's crds/ directory, so these are
templates. They outlive the release, since deleting a CRD deletes every cloud.
*/}}
{{- define "c5c3.crds" -}}
{{- range $path, $_ := .Files.Glob "generated/crds/*.yaml" }}
{{- $crd := $.Files.Get $path | fromYaml }}
{{- if not $crd.spec }}
{{- fail (printf "%s is not a CustomResourceDefinition; run `make generate`" $path) }}
{{- end }}
{{- $ours := dict "labels" (include "c5c3.labels" $ | fromYaml) "annotations" (dict "helm.sh/resource-policy" "keep") }}
---
{{ merge $crd (dict "metadata" $ours) | toYaml }}
{{- else }}
{{- fail "generated/crds is empty; run `make generate`" }}
{{- end }}
{{- end }}
