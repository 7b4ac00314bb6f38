# Written by `make generate`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- barbican-operator.yaml
- c5c3-operator.yaml
- cinder-operator.yaml
- cortex-operator.yaml
- dataplane-operator.yaml
- designate-operator.yaml
- glance-operator.yaml
- heat-operator.yaml
- horizon-operator.yaml
- ironic-operator.yaml
- keystone-operator.yaml
- magnum-operator.yaml
- manila-operator.yaml
- neutron-operator.yaml
- nova-operator.yaml
- octavia-operator.yaml
- ovn-operator.yaml
- placement-operator.yaml
- swift-operator.yaml
- tempest-operator.yaml
