# Each step makes the kinds that the next one uses. None is pruned: with an XRD would go every claim of its kind.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: crossplane, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/crossplane/core
  interval: 10m
  retryInterval: 1m
  prune: false
  wait: true
  timeout: 10m
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: crossplane-packages, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/crossplane/packages
  interval: 10m
  retryInterval: 1m
  prune: false
  wait: true
  dependsOn: [{name: crossplane}, {name: settings}]
  postBuild:
    substituteFrom: [{kind: ConfigMap, name: c5c3-settings}]
  timeout: 10m
  healthCheckExprs:
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      current: "['Installed', 'Healthy'].all(t, status.conditions.exists(c, c.type == t && c.status == 'True'))"
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      current: "['Installed', 'Healthy'].all(t, status.conditions.exists(c, c.type == t && c.status == 'True'))"
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: crossplane-xrds, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/crossplane/xrds
  interval: 10m
  retryInterval: 1m
  prune: false
  wait: true
  dependsOn: [{name: crossplane}]
  healthCheckExprs:
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      current: "['Established', 'Offered'].all(t, status.conditions.exists(c, c.type == t && c.status == 'True'))"
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: crossplane-config, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/crossplane/config
  interval: 10m
  retryInterval: 1m
  prune: false
  wait: true
  dependsOn: [{name: crossplane-packages}, {name: crossplane-xrds}, {name: c5c3}, {name: settings}]
  postBuild:
    substituteFrom: [{kind: ConfigMap, name: c5c3-settings}]
