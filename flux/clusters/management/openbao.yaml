apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: openbao, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/openbao
  interval: 10m
  retryInterval: 1m
  prune: false
  wait: true
  timeout: 10m
