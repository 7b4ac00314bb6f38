apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: openbao, namespace: flux-system}
spec:
  url: https://openbao.github.io/openbao-helm
  interval: 1h
---
# Its pods are not ready until a person has initialised and unsealed them, so nothing waits for them.
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: openbao, namespace: flux-system}
spec:
  chart:
    spec: {chart: openbao, version: 0.19.1, sourceRef: {kind: HelmRepository, name: openbao}}
  releaseName: openbao
  targetNamespace: openbao
  interval: 30m
  install: {createNamespace: true, disableWait: true}
  upgrade: {disableWait: true}
  values:
    injector: {enabled: false}
    server:
      ha: {enabled: true, raft: {enabled: true}}
