apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: {name: mariadb-operator-crds, namespace: flux-system}
spec:
  url: oci://ghcr.io/mariadb-operator/charts/mariadb-operator-crds
  ref: {tag: 26.6.0}
  layerSelector: {mediaType: application/vnd.cncf.helm.chart.content.v1.tar+gzip, operation: copy}
  interval: 1h
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: mariadb-operator-crds, namespace: flux-system}
spec:
  chartRef: {kind: OCIRepository, name: mariadb-operator-crds}
  releaseName: mariadb-operator-crds
  targetNamespace: mariadb-system
  interval: 30m
  install: {createNamespace: true, strategy: {name: RetryOnFailure}}
  upgrade: {crds: CreateReplace, strategy: {name: RetryOnFailure}}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: {name: mariadb-operator, namespace: flux-system}
spec:
  url: oci://ghcr.io/mariadb-operator/charts/mariadb-operator
  ref: {tag: 26.6.0}
  layerSelector: {mediaType: application/vnd.cncf.helm.chart.content.v1.tar+gzip, operation: copy}
  interval: 1h
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: mariadb-operator, namespace: flux-system}
spec:
  chartRef: {kind: OCIRepository, name: mariadb-operator}
  releaseName: mariadb-operator
  targetNamespace: mariadb-system
  interval: 30m
  install: {createNamespace: true, strategy: {name: RetryOnFailure}}
  upgrade: {crds: CreateReplace, strategy: {name: RetryOnFailure}}
  dependsOn: [{name: mariadb-operator-crds}]
