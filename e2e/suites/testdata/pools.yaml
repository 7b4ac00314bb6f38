apiVersion: crossplane.c5c3.io/v1alpha1
kind: ControlPlaneCluster
metadata: {name: lab-control-plane}
spec: {region: lab}
---
apiVersion: crossplane.c5c3.io/v1alpha1
kind: HypervisorCluster
metadata: {name: hypervisors}
spec: {region: lab}
---
apiVersion: crossplane.c5c3.io/v1alpha1
kind: StorageCluster
metadata: {name: storage}
spec: {region: lab}
