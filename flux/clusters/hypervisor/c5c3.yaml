# The agents come from the control-plane cluster, through its HypervisorPool.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: settings, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/settings
  interval: 10m
  retryInterval: 1m
  prune: true
  wait: true
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: c5c3, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/c5c3/hypervisor
  interval: 10m
  retryInterval: 1m
  prune: true
  wait: true
  dependsOn: [{name: settings}]
  postBuild:
    substituteFrom: [{kind: ConfigMap, name: c5c3-settings}]
  timeout: 10m
