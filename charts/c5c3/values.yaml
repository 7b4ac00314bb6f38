global:
  # Values for every operator, which win over its own: replicaCount, imageRegistry, imagePullSecrets,
  # nodeSelector, tolerations, metrics, clusterDomain, agentImages and logLevel.
  operators: {}

# Each chart takes its own values under its name, and is left out with `enabled: false`.
# These two belong in other clusters: the first beside Crossplane, the second in a pool of hypervisors.
courier-operator:
  enabled: false
labels-injector:
  enabled: false
