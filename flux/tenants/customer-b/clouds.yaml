apiVersion: c5c3.io/v1alpha1
kind: OpenStackCluster
metadata: {name: staging}
spec:
  compositionRef: {name: openstackcluster-staging}
  region: eu-de-1
  size: medium
  hypervisorClusters: [hv-pool-a]
  storageClusters: [st-pool-a]
  writeConnectionSecretToRef: {name: staging-login}
---
apiVersion: c5c3.io/v1alpha1
kind: OpenStackCluster
metadata: {name: development}
spec:
  compositionRef: {name: openstackcluster-development}
  region: us-east-1
  size: small
  hypervisorClusters: [hv-pool-us]
  storageClusters: [st-pool-us]
  cortex: {enabled: false}
  writeConnectionSecretToRef: {name: development-login}
