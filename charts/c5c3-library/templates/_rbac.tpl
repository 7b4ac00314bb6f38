{{- define "c5c3.rbac" -}}
{{- $role := .Files.Get "generated/role.yaml" | fromYaml -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Chart.Name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "c5c3.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Chart.Name }}
  labels: {{- include "c5c3.labels" . | nindent 4 }}
rules: {{- required "generated/role.yaml has no rules; run `make generate`" $role.rules | toYaml | nindent 2 }}
{{- range .Values.namespaces }}
---
{{ include "c5c3.binding" (dict "root" $ "namespace" . "kind" "ClusterRole" "name" $.Chart.Name) }}
{{- end }}
{{- $everywhere := .Chart.Name }}
{{- if .Values.namespaces }}
{{- $everywhere = printf "%s-cluster" .Chart.Name }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $everywhere }}
  labels: {{- include "c5c3.labels" . | nindent 4 }}
rules: {{- include "c5c3.clusterRules" $role | nindent 2 }}
{{- end }}
---
{{ include "c5c3.binding" (dict "root" $ "kind" "ClusterRole" "name" $everywhere) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ .Chart.Name }}-leader-election
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "c5c3.labels" . | nindent 4 }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
  - apiGroups: ["", events.k8s.io]
    resources: [events]
    verbs: [create, patch]
---
{{ include "c5c3.binding" (dict "root" $ "namespace" .Release.Namespace "kind" "Role" "name" (printf "%s-leader-election" .Chart.Name)) }}
{{- end }}

{{/* Gives the operator a role, in one namespace or in all. */}}
{{- define "c5c3.binding" -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if not .namespace }}Cluster{{ end }}RoleBinding
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ . | quote }}
  {{- end }}
  labels: {{- include "c5c3.labels" .root | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ .kind }}
  name: {{ .name }}
subjects:
  - kind: ServiceAccount
    name: {{ .account | default .root.Chart.Name }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end }}

{{/* The part of a role that no namespace can grant. It changes nothing in the cluster. */}}
{{- define "c5c3.clusterRules" -}}
{{- $verbs := dict
  "customresourcedefinitions" (list "list" "watch") "namespaces" (list "list" "watch") "clusterissuers" (list "get" "list" "watch")
  "nodes" (list "list" "watch") "hypervisorpools" (list "get" "list" "watch")
  "tokenreviews" (list "create") "subjectaccessreviews" (list "create") }}
{{- $rules := list }}
{{- range $rule := .rules }}
{{- if has "clusterroles" $rule.resources }}
{{- fail "namespaces: this operator's work is cluster-wide, and cannot be limited" }}
{{- end }}
{{- range $rule.resources }}
{{- if hasKey $verbs . }}
{{- $rules = append $rules (dict "apiGroups" $rule.apiGroups "resources" (list .) "verbs" (get $verbs .)) }}
{{- end }}
{{- end }}
{{- end }}
{{- toYaml $rules }}
{{- end }}
