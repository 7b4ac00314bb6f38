apiVersion: crossplane.c5c3.io/v1alpha1
kind: ControlPlaneCluster
metadata: {name: eu-de-1-control-plane, namespace: infrastructure}
spec:
  region: eu-de-1
  nodeCIDR: 10.10.0.0/24
---
apiVersion: crossplane.c5c3.io/v1alpha1
kind: HypervisorCluster
metadata: {name: hv-pool-a, namespace: infrastructure}
spec:
  region: eu-de-1
  nodeCIDR: 10.10.1.0/24
  workers: 50
---
apiVersion: crossplane.c5c3.io/v1alpha1
kind: HypervisorCluster
metadata: {name: hv-pool-b, namespace: infrastructure}
spec:
  region: eu-de-1
  nodeCIDR: 10.10.2.0/24
  workers: 30
  dedicated: true
  tenants: [tenant-customer-a]
---
apiVersion: crossplane.c5c3.io/v1alpha1
kind: StorageCluster
metadata: {name: st-pool-a, namespace: infrastructure}
spec:
  region: eu-de-1
  nodeCIDR: 10.10.3.0/24
  workers: 20
  ceph: {osdCount: 200, targetCapacity: 500Ti}
---
apiVersion: crossplane.c5c3.io/v1alpha1
kind: StorageCluster
metadata: {name: st-pool-b, namespace: infrastructure}
spec:
  region: eu-de-1
  nodeCIDR: 10.10.4.0/24
  workers: 20
  ceph: {osdCount: 200, targetCapacity: 1Pi, deviceClass: hdd}
