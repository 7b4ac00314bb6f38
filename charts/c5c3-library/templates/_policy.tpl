{{- define "c5c3.networkPolicy" -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ .Chart.Name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "c5c3.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "c5c3.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  {{- if .Values.metrics.enabled }}
  ingress:
    - ports: [{protocol: TCP, port: 8443}]
  {{- end }}
{{- end }}
