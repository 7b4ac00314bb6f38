apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - clouds.yaml
  - pools.yaml
  - pools-in-use.yaml
  - providers.yaml
  - roles.yaml
patches:
  - target: {kind: Composition, name: (controlplane|hypervisor|storage)cluster-.*}
    patch: |
      - {op: add, path: /spec/pipeline/0/input/project, value: "${gardenerProject}"}
      - {op: add, path: /spec/pipeline/0/input/shoot/cloudProfile, value: {kind: CloudProfile, name: "${cloudProfile}"}}
      - {op: add, path: /spec/pipeline/0/input/shoot/credentialsBindingName, value: "${credentialsBinding}"}
      - {op: add, path: /spec/pipeline/0/input/shoot/networking, value: {type: calico, nodes: 10.250.0.0/16}}
      - op: add
        path: /spec/pipeline/0/input/worker
        value:
          machine: {type: "${controlPlaneMachineType}", image: {name: "${machineImage}"}}
          zones: ["${machinePool}"]
