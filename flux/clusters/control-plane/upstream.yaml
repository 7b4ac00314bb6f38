# Nothing here is pruned: with a CRD would go every object of its kind.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: cert-manager, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/cert-manager
  interval: 10m
  retryInterval: 1m
  prune: false
  wait: true
  timeout: 10m
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: mariadb-operator, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/mariadb-operator
  interval: 10m
  retryInterval: 1m
  prune: false
  wait: true
  timeout: 10m
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: rabbitmq-operator, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/rabbitmq-operator
  interval: 10m
  retryInterval: 1m
  prune: false
  wait: true
  dependsOn: [{name: cert-manager}]
  timeout: 10m
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: valkey-operator, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/valkey-operator
  interval: 10m
  retryInterval: 1m
  prune: false
  wait: true
  dependsOn: [{name: cert-manager}]
  timeout: 10m
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: external-secrets, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./flux/apps/external-secrets
  interval: 10m
  retryInterval: 1m
  prune: false
  wait: true
  timeout: 10m
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: k-orc, namespace: flux-system}
spec:
  url: https://github.com/k-orc/openstack-resource-controller
  ref: {tag: v2.6.0}
  interval: 1h
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: k-orc, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: k-orc}
  path: ./dist
  interval: 10m
  retryInterval: 1m
  prune: false
  wait: true
  timeout: 10m
