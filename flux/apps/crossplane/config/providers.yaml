apiVersion: kubernetes.crossplane.io/v1alpha1
kind: ProviderConfig
metadata: {name: management}
spec:
  credentials: {source: InjectedIdentity}
---
# You create this Secret, with the login of a service account that administers Gardener's project.
apiVersion: kubernetes.crossplane.io/v1alpha1
kind: ProviderConfig
metadata: {name: gardener}
spec:
  credentials:
    source: Secret
    secretRef: {namespace: crossplane-system, name: gardener, key: kubeconfig}
