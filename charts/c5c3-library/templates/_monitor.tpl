{{/* The token is a service account's that may do nothing but read metrics. */}}
{{- define "c5c3.serviceMonitor" -}}
{{- if not .Values.metrics.enabled }}
{{- fail "metrics.serviceMonitor.enabled needs metrics.enabled" }}
{{- end }}
{{- $reader := printf "%s-metrics-reader" .Chart.Name -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $reader }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "c5c3.labels" . | nindent 4 }}
automountServiceAccountToken: false
---
{{ include "c5c3.binding" (dict "root" . "kind" "ClusterRole" "name" $reader "account" $reader) }}
---
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  name: {{ $reader }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "c5c3.labels" . | nindent 4 }}
  annotations:
    kubernetes.io/service-account.name: {{ $reader }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ .Chart.Name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (include "c5c3.labels" . | fromYaml) .Values.metrics.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "c5c3.selector" . | nindent 6 }}
  endpoints:
    - port: metrics
      scheme: https
      interval: {{ .Values.metrics.serviceMonitor.interval }}
      # A series' namespace is that of the resource that it describes.
      honorLabels: true
      # Each pod signs its own certificate.
      tlsConfig: {insecureSkipVerify: true}
      authorization:
        credentials: {name: {{ $reader }}, key: token}
{{- end }}
