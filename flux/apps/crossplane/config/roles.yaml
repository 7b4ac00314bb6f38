# Both are for RoleBindings. A tenant's Secrets are its clouds' logins.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: c5c3-tenant}
rules:
  - {apiGroups: [c5c3.io], resources: [openstackclusters], verbs: [get, list, watch, create, update, patch, delete]}
  - {apiGroups: [""], resources: [secrets, events], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: c5c3-pool-owner}
rules:
  - apiGroups: [crossplane.c5c3.io]
    resources: [controlplaneclusters, hypervisorclusters, storageclusters]
    verbs: [get, list, watch, create, update, patch, delete]
  - {apiGroups: [""], resources: [events], verbs: [get, list, watch]}
---
apiVersion: v1
kind: Namespace
metadata: {name: infrastructure}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: pool-owners, namespace: infrastructure}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: c5c3-pool-owner}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: infrastructure}]
