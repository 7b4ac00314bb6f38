# What each tenant gets. Flux applies the tenant's own directory with no more rights than its people have.
apiVersion: v1
kind: Namespace
metadata:
  name: tenant-${tenant}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: flux
  namespace: tenant-${tenant}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: tenant
  namespace: tenant-${tenant}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: c5c3-tenant}
subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: tenant-${tenant}
  - kind: ServiceAccount
    name: flux
    namespace: tenant-${tenant}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: clouds
  namespace: tenant-${tenant}
spec:
  sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
  path: ./flux/tenants/${tenant}
  targetNamespace: tenant-${tenant}
  serviceAccountName: flux
  interval: 10m
  timeout: 30m
  prune: true
  wait: true
  healthCheckExprs:
    - apiVersion: c5c3.io/v1alpha1
      kind: OpenStackCluster
      current: status.phase == 'Ready'
      failed: status.phase == 'Failed'
