# Each size in full, with backups.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: openstackcluster-production
  labels: {environment: production}
spec:
  compositeTypeRef: {apiVersion: c5c3.io/v1alpha1, kind: XOpenStackCluster}
  writeConnectionSecretsToNamespace: crossplane-system
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: c5c3-function}
      input:
        apiVersion: function.c5c3.io/v1alpha1
        kind: Input
        domain: ${domain}
        controlPlane:
          infrastructure:
            mariadb: {storageSize: 100Gi}
          backup:
            volume: {size: 100Gi}
          global:
            expose: {loadBalancer: {}}
---
# Highly available, but with no more than that takes.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: openstackcluster-staging
  labels: {environment: staging}
spec:
  compositeTypeRef: {apiVersion: c5c3.io/v1alpha1, kind: XOpenStackCluster}
  writeConnectionSecretsToNamespace: crossplane-system
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: c5c3-function}
      input:
        apiVersion: function.c5c3.io/v1alpha1
        kind: Input
        domain: ${domain}
        maxReplicas: 3
        controlPlane:
          global:
            expose: {loadBalancer: {}}
---
# One of everything, and no public endpoints.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: openstackcluster-development
  labels: {environment: development}
spec:
  compositeTypeRef: {apiVersion: c5c3.io/v1alpha1, kind: XOpenStackCluster}
  writeConnectionSecretsToNamespace: crossplane-system
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: c5c3-function}
      input:
        apiVersion: function.c5c3.io/v1alpha1
        kind: Input
        maxReplicas: 1
