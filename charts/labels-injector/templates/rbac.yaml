apiVersion: v1
kind: ServiceAccount
metadata: {name: labels-injector, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: labels-injector}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: labels-injector}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: labels-injector}
subjects: [{kind: ServiceAccount, name: labels-injector, namespace: {{ .Release.Namespace | quote }}}]
