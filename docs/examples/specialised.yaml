# Telemetry and the specialised services, on the two hypervisors that the lab starts for pools.yaml.
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  services:
    aodh: {}
    blazar: {}
    ceilometer:
      polling: {intervalSeconds: 20}
    cinder: {} # Trove needs it.
    cloudkitty: {}
    cyborg:
      compute: {drivers: [fake_driver]} # The lab has no accelerator.
    masakari: {}
    mistral: {}
    trove: {}
    vitrage: {}
    watcher: {}
    zaqar: {}
  compute:
    hypervisorClusters: [pool-a]
    maxNodesPerPool: 2
    localNodes: false
    access: {type: ClusterIP}
