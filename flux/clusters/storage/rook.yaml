# Its CephCluster comes from the StorageCluster claim. It is not pruned: with its CRDs would go the data.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: rook, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/rook
  interval: 10m
  retryInterval: 1m
  prune: false
  wait: true
  timeout: 10m
