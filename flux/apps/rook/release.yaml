apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: rook-ceph, namespace: flux-system}
spec:
  url: https://charts.rook.io/release
  interval: 1h
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: rook-ceph, namespace: flux-system}
spec:
  chart:
    spec: {chart: rook-ceph, version: v1.20.6, sourceRef: {kind: HelmRepository, name: rook-ceph}}
  releaseName: rook-ceph
  targetNamespace: rook-ceph
  interval: 30m
  install: {createNamespace: true, strategy: {name: RetryOnFailure}}
  upgrade: {crds: CreateReplace, strategy: {name: RetryOnFailure}}
  values:
    # OpenStack talks to Ceph itself.
    csi: {installCsiOperator: false}
