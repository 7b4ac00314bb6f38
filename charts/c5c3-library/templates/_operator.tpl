{{/*
Everything that one operator installs. Objects are named after the chart and
not the release, because a cluster runs each operator once.
*/}}
{{- define "c5c3.operator" -}}
{{- $_ := mergeOverwrite .Values (deepCopy ((.Values.global).operators | default dict)) -}}
{{ include "c5c3.crds" . }}
---
{{ include "c5c3.rbac" . }}
---
{{ include "c5c3.deployment" . }}
{{- if .Values.networkPolicy.enabled }}
---
{{ include "c5c3.networkPolicy" . }}
{{- end }}
{{- if .Values.metrics.enabled }}
---
{{ include "c5c3.metrics" . }}
{{- end }}
{{- if .Values.metrics.serviceMonitor.enabled }}
---
{{ include "c5c3.serviceMonitor" . }}
{{- end }}
{{- end }}

{{- define "c5c3.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
{{- end }}

{{- define "c5c3.labels" -}}
{{ include "c5c3.selector" . }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/part-of: c5c3
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}
