apiVersion: c5c3.io/v1alpha1
kind: OpenStackCluster
metadata: {name: production}
spec:
  region: eu-de-1
  size: large
  hypervisorClusters: [hv-pool-a, hv-pool-b]
  storageClusters: [st-pool-a, st-pool-b]
  services: {horizon: true, barbican: true, octavia: true, manila: true}
  storage:
    ceph:
      volumePool: {quotaGB: 100000}
      objectStore: {enabled: true}
  network:
    externalNetwork: public
    subnet: {cidr: 198.51.100.0/24, gateway: 198.51.100.1}
  writeConnectionSecretToRef: {name: production-login}
