# Written by `make generate`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- controlplanecluster.yaml
- hypervisorcluster.yaml
- openstackcluster.yaml
- storagecluster.yaml
