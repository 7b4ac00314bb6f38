apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: external-secrets, namespace: flux-system}
spec:
  url: https://charts.external-secrets.io
  interval: 1h
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: external-secrets, namespace: flux-system}
spec:
  chart:
    spec: {chart: external-secrets, version: 2.9.0, sourceRef: {kind: HelmRepository, name: external-secrets}}
  releaseName: external-secrets
  targetNamespace: external-secrets
  interval: 30m
  install: {createNamespace: true, strategy: {name: RetryOnFailure}}
  upgrade: {crds: CreateReplace, strategy: {name: RetryOnFailure}}
