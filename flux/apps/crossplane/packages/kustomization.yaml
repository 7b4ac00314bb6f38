apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - function.yaml
  - provider.yaml
