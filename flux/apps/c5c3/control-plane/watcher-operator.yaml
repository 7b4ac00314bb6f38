# Written by `make generate`.
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata:
  name: watcher-operator
  namespace: flux-system
spec:
  interval: 1h0m0s
  layerSelector:
    mediaType: application/vnd.cncf.helm.chart.content.v1.tar+gzip
    operation: copy
  ref:
    tag: 0.1.0
  url: oci://${registry}/charts/watcher-operator
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: watcher-operator
  namespace: flux-system
spec:
  chartRef:
    kind: OCIRepository
    name: watcher-operator
  driftDetection:
    mode: enabled
  install:
    createNamespace: true
    strategy:
      name: RetryOnFailure
  interval: 30m0s
  releaseName: watcher-operator
  targetNamespace: c5c3-system
  upgrade:
    strategy:
      name: RetryOnFailure
  values:
    imageRegistry: ${registry}
