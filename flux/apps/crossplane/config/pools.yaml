# kustomization.yaml adds what all Shoots share.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: controlplanecluster-production
  labels: {environment: production}
spec:
  compositeTypeRef: {apiVersion: crossplane.c5c3.io/v1alpha1, kind: XControlPlaneCluster}
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: c5c3-function}
      input:
        apiVersion: function.c5c3.io/v1alpha1
        kind: Input
        shoot: {purpose: production}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: controlplanecluster-staging
  labels: {environment: staging}
spec:
  compositeTypeRef: {apiVersion: crossplane.c5c3.io/v1alpha1, kind: XControlPlaneCluster}
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: c5c3-function}
      input:
        apiVersion: function.c5c3.io/v1alpha1
        kind: Input
        shoot: {purpose: evaluation}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: controlplanecluster-development
  labels: {environment: development}
spec:
  compositeTypeRef: {apiVersion: crossplane.c5c3.io/v1alpha1, kind: XControlPlaneCluster}
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: c5c3-function}
      input:
        apiVersion: function.c5c3.io/v1alpha1
        kind: Input
        shoot: {purpose: development}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: hypervisorcluster-production
  labels: {environment: production}
spec:
  compositeTypeRef: {apiVersion: crossplane.c5c3.io/v1alpha1, kind: XHypervisorCluster}
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: c5c3-function}
      input:
        apiVersion: function.c5c3.io/v1alpha1
        kind: Input
        shoot: {purpose: production}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: hypervisorcluster-staging
  labels: {environment: staging}
spec:
  compositeTypeRef: {apiVersion: crossplane.c5c3.io/v1alpha1, kind: XHypervisorCluster}
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: c5c3-function}
      input:
        apiVersion: function.c5c3.io/v1alpha1
        kind: Input
        shoot: {purpose: evaluation}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: hypervisorcluster-development
  labels: {environment: development}
spec:
  compositeTypeRef: {apiVersion: crossplane.c5c3.io/v1alpha1, kind: XHypervisorCluster}
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: c5c3-function}
      input:
        apiVersion: function.c5c3.io/v1alpha1
        kind: Input
        shoot: {purpose: development}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: storagecluster-production
  labels: {environment: production}
spec:
  compositeTypeRef: {apiVersion: crossplane.c5c3.io/v1alpha1, kind: XStorageCluster}
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: c5c3-function}
      input:
        apiVersion: function.c5c3.io/v1alpha1
        kind: Input
        shoot: {purpose: production}
        storageClass: ${osdStorageClass}
        cephCluster:
          cephVersion: {image: "quay.io/ceph/ceph:v20.2.4"}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: storagecluster-staging
  labels: {environment: staging}
spec:
  compositeTypeRef: {apiVersion: crossplane.c5c3.io/v1alpha1, kind: XStorageCluster}
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: c5c3-function}
      input:
        apiVersion: function.c5c3.io/v1alpha1
        kind: Input
        shoot: {purpose: evaluation}
        storageClass: ${osdStorageClass}
        cephCluster:
          cephVersion: {image: "quay.io/ceph/ceph:v20.2.4"}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: storagecluster-development
  labels: {environment: development}
spec:
  compositeTypeRef: {apiVersion: crossplane.c5c3.io/v1alpha1, kind: XStorageCluster}
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: c5c3-function}
      input:
        apiVersion: function.c5c3.io/v1alpha1
        kind: Input
        shoot: {purpose: development}
        storageClass: ${osdStorageClass}
        cephCluster:
          cephVersion: {image: "quay.io/ceph/ceph:v20.2.4"}
