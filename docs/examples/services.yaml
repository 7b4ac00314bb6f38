# The service operators without a ControlPlane. You provide the databases, the broker, the catalog's entries
# and the Secrets named here. Keystone works alone; the others need the resources above them.
apiVersion: keystone.openstack.c5c3.io/v1alpha1
kind: Keystone
metadata:
  name: keystone
spec:
  database:
    secretRef: {name: keystone-database}  # host, port, username, password
  bootstrap:
    adminPasswordSecretRef: {name: keystone-admin}  # password
  cache:
    servers: ["memcached:11211"]
  config:
    token: {expiration: 7200}
---
apiVersion: placement.openstack.c5c3.io/v1alpha1
kind: Placement
metadata:
  name: placement
spec:
  database:
    secretRef: {name: placement-database}
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: placement-login}  # id, secret
  dependsOn: [{kind: Keystone, name: keystone}]
---
apiVersion: glance.openstack.c5c3.io/v1alpha1
kind: Glance
metadata:
  name: glance
spec:
  database:
    secretRef: {name: glance-database}
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: glance-login}
  storage:
    file: {size: 100Gi}
---
apiVersion: ovn.c5c3.io/v1alpha1
kind: OVNCluster
metadata:
  name: ovn
spec:
  northbound: {replicas: 3}
  southbound: {replicas: 3}
  bridgeMappings: [{physicalNetwork: physnet1, bridge: br-ex, interface: eth1}]
---
apiVersion: neutron.openstack.c5c3.io/v1alpha1
kind: Neutron
metadata:
  name: neutron
spec:
  database:
    secretRef: {name: neutron-database}
  messaging:
    secretRef: {name: neutron-messaging}  # username, password, vhost
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: neutron-login}
  ovn:
    clusterRef: {name: ovn}
  metadataAgent:
    novaMetadata: nova-metadata:8775
    sharedSecretRef: {name: metadata}  # password
---
apiVersion: nova.openstack.c5c3.io/v1alpha1
kind: Nova
metadata:
  name: nova
spec:
  database:
    secretRef: {name: nova-database}  # for nova, nova_api and nova_cell0
  messaging:
    secretRef: {name: nova-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: nova-login}
  metadata:
    sharedSecretRef: {name: metadata}
  dependsOn: [{kind: Placement, name: placement}, {kind: Glance, name: glance}]
  volumes:
    rbd: [{name: ceph, cephSecretRef: {name: ceph}}]  # the name of Cinder's back end
---
apiVersion: cinder.openstack.c5c3.io/v1alpha1
kind: Cinder
metadata:
  name: cinder
spec:
  database:
    secretRef: {name: cinder-database}
  messaging:
    secretRef: {name: cinder-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: cinder-login}
  backends:
    - name: ceph
      rbd: {pool: volumes, cephSecretRef: {name: ceph}}  # userID, userKey, monitors
  backup:
    rbd: {pool: backups, cephSecretRef: {name: ceph}}
---
apiVersion: tempest.openstack.c5c3.io/v1alpha1
kind: Tempest
metadata:
  name: tempest
spec:
  schedule: "0 2 * * *"
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: tempest-login}
