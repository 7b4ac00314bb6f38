{{- define "c5c3.metrics" -}}
apiVersion: v1
kind: Service
metadata:
  name: {{ .Chart.Name }}-metrics
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "c5c3.labels" . | nindent 4 }}
spec:
  selector: {{- include "c5c3.selector" . | nindent 4 }}
  ports:
    - name: metrics
      port: 8443
      targetPort: metrics
      appProtocol: https
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Chart.Name }}-metrics-reader
  labels: {{- include "c5c3.labels" . | nindent 4 }}
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
{{- end }}
