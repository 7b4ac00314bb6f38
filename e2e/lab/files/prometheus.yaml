apiVersion: v1
kind: ServiceAccount
metadata: {name: prometheus, namespace: {{.Namespace}}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: prometheus}
rules:
  - {apiGroups: [""], resources: [services, endpoints, pods], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: prometheus}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: prometheus}
subjects:
  - {kind: ServiceAccount, name: prometheus, namespace: {{.Namespace}}}
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: lab, namespace: {{.Namespace}}}
spec:
  image: {{.Image}}
  version: v{{.Version}}.0
  serviceAccountName: prometheus
  scrapeInterval: 15s
  evaluationInterval: 10s
  ruleSelector: {}
  ruleNamespaceSelector: {}
  serviceMonitorSelector: {}
  serviceMonitorNamespaceSelector: {}
  initContainers:
    - {name: init-config-reloader, image: {{.Reloader}}, command: [/manager]}
  containers:
    - {name: config-reloader, image: {{.Reloader}}, command: [/manager]}
