# A cloud whose hypervisors are in another cluster. For this file the lab starts one, as the HypervisorPool pool-a.
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  compute:
    hypervisorClusters: [pool-a]
    maxNodesPerPool: 2
    localNodes: false
    # The lab has no load balancer, and routes its cluster IPs to the pool.
    access: {type: ClusterIP}
