# A cloud that survives the loss of any one pod, and of any one node if the cluster has three.
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  infrastructure:
    mariadb: {replicas: 3}
    rabbitmq: {replicas: 3}
    memcached: {replicas: 3}
  ovn:
    northbound: {replicas: 3}
    southbound: {replicas: 3}
    northd: {replicas: 2}
  services:
    keystone: {replicas: 2}
    placement: {replicas: 2}
    glance:
      replicas: 2
      # Or keep the images in Ceph.
      storage:
        file: {accessMode: ReadWriteMany}
    neutron:
      api: {replicas: 2}
    nova:
      api: {replicas: 2}
      metadata: {replicas: 2}
      scheduler: {replicas: 2}
      conductor: {replicas: 2}
  network:
    externalNetwork: public
    subnet:
      cidr: 198.51.100.0/24
      gateway: 198.51.100.1
