apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: {name: valkey-operator, namespace: flux-system}
spec:
  url: oci://ghcr.io/sap/valkey-operator-helm/valkey-operator
  ref: {tag: 0.1.17}
  layerSelector: {mediaType: application/vnd.cncf.helm.chart.content.v1.tar+gzip, operation: copy}
  interval: 1h
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: valkey-operator, namespace: flux-system}
spec:
  chartRef: {kind: OCIRepository, name: valkey-operator}
  releaseName: valkey-operator
  targetNamespace: valkey-system
  interval: 30m
  install: {createNamespace: true, strategy: {name: RetryOnFailure}}
  upgrade: {crds: CreateReplace, strategy: {name: RetryOnFailure}}
