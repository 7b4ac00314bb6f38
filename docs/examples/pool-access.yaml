# Apply this to a pool's cluster. It is all that the operators need there, and it amounts to root on every node.
apiVersion: v1
kind: ServiceAccount
metadata: {name: c5c3, namespace: kube-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: c5c3}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch, patch]}
  - {apiGroups: [""], resources: [namespaces, secrets, pods], verbs: [get, list, watch, create, patch, delete]}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get, list, watch, create, patch, delete]}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch, create, patch, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: c5c3}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: c5c3}
subjects: [{kind: ServiceAccount, name: c5c3, namespace: kube-system}]
