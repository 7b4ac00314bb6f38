# The commonly deployed services. The lab starts a Ceph with this address and file system, and serves Horizon on the machine's loopback address.
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  services:
    barbican: {}
    cinder: {}
    designate: {}
    heat: {}
    horizon: {}
    ironic: {}
    magnum: {}
    manila: {}
    octavia: {}
    swift: {}
  storage:
    ceph:
      monitors: ["mon.ceph.svc.cluster.local:3300"]
      provision:
        adminSecretRef: {name: ceph-admin}
      filesystem: {name: shares}
  network:
    externalNetwork: public
    subnet:
      cidr: 198.51.100.0/24
      gateway: 198.51.100.1
