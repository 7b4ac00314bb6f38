apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: cert-manager, namespace: flux-system}
spec:
  url: https://charts.jetstack.io
  interval: 1h
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: cert-manager, namespace: flux-system}
spec:
  chart:
    spec: {chart: cert-manager, version: v1.20.2, sourceRef: {kind: HelmRepository, name: cert-manager}}
  releaseName: cert-manager
  targetNamespace: cert-manager
  interval: 30m
  install: {createNamespace: true, strategy: {name: RetryOnFailure}}
  upgrade: {crds: CreateReplace, strategy: {name: RetryOnFailure}}
  values:
    crds: {enabled: true, keep: true}
