# A cloud that is backed up every night. Its images are in Glance's file store, and so part of the backup.
# Its volumes are in Ceph, and are not: see ceph.yaml for that connection.
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  backup:
    schedule: "0 2 * * *"
    volume: {size: 50Gi}
    keep: {last: 3, weekly: 4}
  services:
    cinder: {}
  storage:
    ceph:
      monitors: ["mon.ceph.svc.cluster.local:3300"]
      pools: {volumes: volumes}
      provision:
        adminSecretRef: {name: ceph-admin}
  network:
    externalNetwork: public
    subnet:
      cidr: 198.51.100.0/24
      gateway: 198.51.100.1
