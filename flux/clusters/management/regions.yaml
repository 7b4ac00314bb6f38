apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: region-eu-de-1, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/regions/eu-de-1
  interval: 10m
  retryInterval: 1m
  prune: true
  wait: true
  dependsOn: [{name: crossplane-config}]
  timeout: 1h
  healthCheckExprs:
    - apiVersion: crossplane.c5c3.io/v1alpha1
      kind: ControlPlaneCluster
      current: status.phase == 'Ready'
      failed: status.phase == 'Failed'
    - apiVersion: crossplane.c5c3.io/v1alpha1
      kind: HypervisorCluster
      current: status.phase == 'Ready'
      failed: status.phase == 'Failed'
    - apiVersion: crossplane.c5c3.io/v1alpha1
      kind: StorageCluster
      current: status.phase == 'Ready'
      failed: status.phase == 'Failed'
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: region-us-east-1, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/regions/us-east-1
  interval: 10m
  retryInterval: 1m
  prune: true
  wait: true
  dependsOn: [{name: crossplane-config}]
  timeout: 1h
  healthCheckExprs:
    - apiVersion: crossplane.c5c3.io/v1alpha1
      kind: ControlPlaneCluster
      current: status.phase == 'Ready'
      failed: status.phase == 'Failed'
    - apiVersion: crossplane.c5c3.io/v1alpha1
      kind: HypervisorCluster
      current: status.phase == 'Ready'
      failed: status.phase == 'Failed'
    - apiVersion: crossplane.c5c3.io/v1alpha1
      kind: StorageCluster
      current: status.phase == 'Ready'
      failed: status.phase == 'Failed'
