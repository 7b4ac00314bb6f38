# A ControlPlane with its services adjusted. Below `services.<name>` goes any field of that service's own spec.
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  global:
    region: north
  infrastructure:
    mariadb: {storageSize: 50Gi}
    memcached: {replicas: 3, memory: 256Mi}
  services:
    keystone:
      replicas: 2
      config:
        token: {expiration: 7200}
    glance:
      storage:
        file: {size: 100Gi}
    nova:
      api: {workers: 2}
      config:
        DEFAULT: {cpu_allocation_ratio: 8.0}
  ovn:
    northbound: {replicas: 3}
    southbound: {replicas: 3}
  network:
    externalNetwork: public
    subnet:
      cidr: 198.51.100.0/24
      allocationPools: [{start: 198.51.100.100, end: 198.51.100.199}]
