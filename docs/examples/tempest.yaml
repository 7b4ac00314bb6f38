# ceph.yaml, sized for all of Tempest's API tests on one small node.
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  services:
    keystone:
      workers: 2
      config:
        identity: {password_hash_rounds: 4}  # Every class of tests creates users. Too weak for real ones.
    glance: {workers: 2}
    neutron:
      api: {workers: 3}
    cinder:
      api: {workers: 3}
    nova:
      api: {workers: 3}
      config:
        DEFAULT: {cpu_allocation_ratio: 32.0}
  tempest:
    tests:
      includeRegex: '^tempest\.(serial_tests\.)?api\.'
      concurrency: 5
  storage:
    ceph:
      monitors: ["mon.ceph.svc.cluster.local:3300"]
      provision:
        adminSecretRef: {name: ceph-admin}
  network:
    externalNetwork: public
    subnet:
      cidr: 198.51.100.0/24
      gateway: 198.51.100.1
