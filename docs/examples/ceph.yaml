# A cloud with Cinder, whose volumes, images, servers' disks and backups are in an existing Ceph.
# The lab starts a Ceph at this address, and puts its administrator's key in the Secret ceph-admin.
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  services:
    cinder: {}
  storage:
    ceph:
      monitors: ["mon.ceph.svc.cluster.local:3300"]
      # Creates four pools and a user. With your own, set secretRef and pools instead.
      provision:
        adminSecretRef: {name: ceph-admin}  # userKey
  network:
    externalNetwork: public
    subnet:
      cidr: 198.51.100.0/24
      gateway: 198.51.100.1
