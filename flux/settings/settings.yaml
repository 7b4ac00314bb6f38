# What a fork has to change. Flux puts each value wherever the other files name its key.
apiVersion: v1
kind: ConfigMap
metadata: {name: c5c3-settings, namespace: flux-system}
data:
  # Has the images, and the charts below its path charts.
  registry: ghcr.io/c5c3
  # A cloud's APIs are at <service>.<claim>.<tenant>.<region>.<domain>.
  domain: cloud.example
  # Gardener's project, which has at most 14 characters, and what its Shoots are made of.
  gardenerProject: c5c3
  cloudProfile: ironcore
  credentialsBinding: ironcore
  machineImage: gardenlinux
  controlPlaneMachineType: x3-xlarge
  machinePool: default
  # Gives block devices in a storage cluster.
  osdStorageClass: default
