# A tenant waits for no region, so that one sick pool stops nobody's changes. Its namespace is not pruned, since its clouds would go too.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: tenant-customer-a, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/tenant
  interval: 10m
  retryInterval: 1m
  prune: false
  dependsOn: [{name: crossplane-config}]
  postBuild:
    substitute: {tenant: customer-a}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: tenant-customer-b, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/tenant
  interval: 10m
  retryInterval: 1m
  prune: false
  dependsOn: [{name: crossplane-config}]
  postBuild:
    substitute: {tenant: customer-b}
