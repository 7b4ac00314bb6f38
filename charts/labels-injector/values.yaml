# The labels that pods get from their node. A pod's own label of the same key stays.
labels:
  - kubernetes.metal.cloud.sap/name
  - kubernetes.metal.cloud.sap/cluster
  - kubernetes.metal.cloud.sap/bb
  - topology.kubernetes.io/region
  - topology.kubernetes.io/zone

imageRegistry: ghcr.io/c5c3
image:
  # Empty, it is <imageRegistry>/labels-injector.
  repository: ""
  # Empty, it is the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

replicaCount: 1
resources:
  requests: {cpu: 10m, memory: 64Mi}
nodeSelector: {}
tolerations: []
