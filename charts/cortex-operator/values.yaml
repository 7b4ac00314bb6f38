# The same in every operator's chart. `make generate` copies it from
# charts/c5c3-library/operator-values.yaml.

# One replica leads; the others stand by.
replicaCount: 1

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
  # Serves Prometheus metrics on port 8080, behind the Service <chart name>-metrics.
  enabled: true

# The DNS suffix of this cluster's Services.
clusterDomain: cluster.local

# Where images come from when a resource names none.
imageRegistry: ghcr.io/c5c3

# Prefixes of the images that may run privileged on hypervisors.
# Defaults to everything under imageRegistry.
agentImages: []

# debug, info or error.
logLevel: info
