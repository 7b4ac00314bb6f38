apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: crossplane, namespace: flux-system}
spec:
  url: https://charts.crossplane.io/stable
  interval: 1h
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: crossplane, namespace: flux-system}
spec:
  chart:
    spec: {chart: crossplane, version: 2.3.4, sourceRef: {kind: HelmRepository, name: crossplane}}
  releaseName: crossplane
  targetNamespace: crossplane-system
  interval: 30m
  install: {createNamespace: true, strategy: {name: RetryOnFailure}}
  upgrade: {crds: CreateReplace, strategy: {name: RetryOnFailure}}
  values:
    replicas: 2
    resourcesCrossplane:
      limits: {cpu: "2", memory: 2Gi}
