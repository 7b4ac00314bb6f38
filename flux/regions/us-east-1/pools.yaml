apiVersion: crossplane.c5c3.io/v1alpha1
kind: ControlPlaneCluster
metadata: {name: us-east-1-control-plane, namespace: infrastructure}
spec:
  region: us-east-1
  nodeCIDR: 10.20.0.0/24
---
apiVersion: crossplane.c5c3.io/v1alpha1
kind: HypervisorCluster
metadata: {name: hv-pool-us, namespace: infrastructure}
spec:
  region: us-east-1
  nodeCIDR: 10.20.1.0/24
---
apiVersion: crossplane.c5c3.io/v1alpha1
kind: StorageCluster
metadata: {name: st-pool-us, namespace: infrastructure}
spec:
  region: us-east-1
  nodeCIDR: 10.20.2.0/24
