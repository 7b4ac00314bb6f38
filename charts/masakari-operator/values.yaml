# The same in every operator's chart. `make generate` copies it from
# charts/c5c3-library/operator-values.yaml.

# One replica leads; the others stand by.
replicaCount: 2

image:
  # Defaults to <imageRegistry>/<chart name>.
  repository: ""
  # Defaults to the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent

# A list of {name: <Secret>}, for the operator's own image.
imagePullSecrets: []

resources:
  requests:
    cpu: 10m
    memory: 64Mi
  limits:
    memory: 512Mi

nodeSelector: {}
tolerations: []
affinity: {}

metrics:
  # Serves Prometheus metrics on port 8443, behind the Service <chart name>-metrics. They have a
  # self-signed certificate, and need a token that is bound to the ClusterRole <chart name>-metrics-reader.
  enabled: true
  serviceMonitor:
    # Has the Prometheus Operator scrape them, with a token of their own. Its CRDs have to exist.
    enabled: false
    # The labels by which your Prometheus picks its ServiceMonitors.
    labels: {}
    interval: 30s

networkPolicy:
  # Closes every port of the operator's pods but that of the metrics.
  enabled: true
  # Where c5c3's operators are installed, for the policies of clouds. Defaults to this release's namespace.
  operatorNamespaces: []

# The only namespaces in which the operator has rights; empty, it has them in all. Each must exist.
# An operator that runs agents on hypervisors also needs <namespace>-agents.
namespaces: []

# The DNS suffix of this cluster's Services.
clusterDomain: cluster.local

# Where images come from when a resource names none.
imageRegistry: ghcr.io/c5c3

# Prefixes of the images that may run privileged on hypervisors.
# Defaults to everything under imageRegistry.
agentImages: []

# debug, info or error.
logLevel: info
