apiVersion: c5c3.io/v1alpha1
kind: OpenStackCluster
metadata: {name: shop}
spec:
  compositionRef: {name: openstackcluster-development}
  region: lab
  size: small
  hypervisorClusters: [hypervisors]
  storageClusters: [storage]
  cortex: {enabled: false}
  # The lab's Ceph has one OSD.
  storage:
    ceph: {volumePool: {replication: 1}, imagePool: {replication: 1}, ephemeralPool: {enabled: true, replication: 1}}
  writeConnectionSecretToRef: {name: shop-login}
