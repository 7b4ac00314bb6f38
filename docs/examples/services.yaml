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
---
apiVersion: barbican.openstack.c5c3.io/v1alpha1
kind: Barbican
metadata:
  name: barbican
spec:
  database:
    secretRef: {name: barbican-database}
  messaging:
    secretRef: {name: barbican-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: barbican-login}
  notifications:  # Keystone's, which sends to the topic notifications_barbican
    secretRef: {name: keystone-messaging}
    hosts: ["rabbitmq:5672"]
---
apiVersion: swift.openstack.c5c3.io/v1alpha1
kind: Swift
metadata:
  name: swift
spec:
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: swift-login}
  storage: {replicas: 3, size: 100Gi}
---
apiVersion: heat.openstack.c5c3.io/v1alpha1
kind: Heat
metadata:
  name: heat
spec:
  database:
    secretRef: {name: heat-database}
  messaging:
    secretRef: {name: heat-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    passwordRef: {name: heat-user}  # username, password
  stackDomain:
    passwordRef: {name: heat-domain}  # username, password, userDomain
  trustee:
    passwordRef: {name: heat-trustee}
---
apiVersion: designate.openstack.c5c3.io/v1alpha1
kind: Designate
metadata:
  name: designate
spec:
  database:
    secretRef: {name: designate-database}
  messaging:
    secretRef: {name: designate-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: designate-login}
  nameservers:
    replicas: 2
    hostnames: [ns1.example.org.]
    service: {type: LoadBalancer}
---
apiVersion: octavia.openstack.c5c3.io/v1alpha1
kind: Octavia
metadata:
  name: octavia
spec:
  database:
    secretRef: {name: octavia-database}
  messaging:
    secretRef: {name: octavia-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: octavia-login}
  ovn:
    clusterRef: {name: ovn}
  neutronUrl: http://neutron:9696
---
apiVersion: manila.openstack.c5c3.io/v1alpha1
kind: Manila
metadata:
  name: manila
spec:
  database:
    secretRef: {name: manila-database}
  messaging:
    secretRef: {name: manila-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: manila-login}
  backends:
    - name: ceph
      cephfs: {filesystem: shares, cephSecretRef: {name: ceph}}
    - name: netapp
      driver:
        class: manila.share.drivers.netapp.common.NetAppDriver
        protocols: [NFS, CIFS]
        options: {netapp_server_hostname: ontap.example, netapp_transport_type: https, netapp_vserver: shares}
        secretRef: {name: netapp}  # netapp_login, netapp_password
---
apiVersion: ironic.openstack.c5c3.io/v1alpha1
kind: Ironic
metadata:
  name: ironic
spec:
  database:
    secretRef: {name: ironic-database}
  messaging:
    secretRef: {name: ironic-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: ironic-login}
  hardwareTypes: [ipmi, redfish]
---
apiVersion: magnum.openstack.c5c3.io/v1alpha1
kind: Magnum
metadata:
  name: magnum
spec:
  database:
    secretRef: {name: magnum-database}
  messaging:
    secretRef: {name: magnum-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    passwordRef: {name: magnum-user}
  trusteeDomain:
    passwordRef: {name: magnum-domain}
---
apiVersion: horizon.openstack.c5c3.io/v1alpha1
kind: Horizon
metadata:
  name: horizon
spec:
  keystone:
    authUrl: http://keystone:5000/v3
  cache:
    servers: ["memcached:11211"]
  config:
    settings: {SESSION_TIMEOUT: 7200}
---
apiVersion: ceilometer.openstack.c5c3.io/v1alpha1
kind: Ceilometer
metadata:
  name: ceilometer
spec:
  messaging:
    secretRef: {name: ceilometer-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: ceilometer-login}
  prometheus:
    volume: {size: 50Gi}
---
apiVersion: aodh.openstack.c5c3.io/v1alpha1
kind: Aodh
metadata:
  name: aodh
spec:
  database:
    secretRef: {name: aodh-database}
  messaging:
    secretRef: {name: aodh-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    passwordRef: {name: aodh-user}
  prometheus:
    secretRef: {name: ceilometer-prometheus}  # The Ceilometer above publishes it.
---
apiVersion: cloudkitty.openstack.c5c3.io/v1alpha1
kind: CloudKitty
metadata:
  name: cloudkitty
spec:
  database:
    secretRef: {name: cloudkitty-database}
  messaging:
    secretRef: {name: cloudkitty-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: cloudkitty-login}
  prometheus:
    secretRef: {name: ceilometer-prometheus}
---
apiVersion: mistral.openstack.c5c3.io/v1alpha1
kind: Mistral
metadata:
  name: mistral
spec:
  database:
    secretRef: {name: mistral-database}
  messaging:
    secretRef: {name: mistral-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    passwordRef: {name: mistral-user}
---
apiVersion: zaqar.openstack.c5c3.io/v1alpha1
kind: Zaqar
metadata:
  name: zaqar
spec:
  database:
    secretRef: {name: zaqar-database}
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: zaqar-login}
  trustee:
    passwordRef: {name: zaqar-trustee}
---
apiVersion: masakari.openstack.c5c3.io/v1alpha1
kind: Masakari
metadata:
  name: masakari
spec:
  database:
    secretRef: {name: masakari-database}
  messaging:
    secretRef: {name: masakari-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    passwordRef: {name: masakari-user}
---
apiVersion: blazar.openstack.c5c3.io/v1alpha1
kind: Blazar
metadata:
  name: blazar
spec:
  database:
    secretRef: {name: blazar-database}
  messaging:
    secretRef: {name: blazar-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    passwordRef: {name: blazar-user}
---
apiVersion: watcher.openstack.c5c3.io/v1alpha1
kind: Watcher
metadata:
  name: watcher
spec:
  database:
    secretRef: {name: watcher-database}
  messaging:
    secretRef: {name: watcher-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: watcher-login}
  prometheus:
    secretRef: {name: ceilometer-prometheus}
---
apiVersion: cyborg.openstack.c5c3.io/v1alpha1
kind: Cyborg
metadata:
  name: cyborg
spec:
  database:
    secretRef: {name: cyborg-database}
  messaging:
    secretRef: {name: cyborg-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: cyborg-login}
  compute:
    drivers: [nvidia_gpu_driver]
---
apiVersion: vitrage.openstack.c5c3.io/v1alpha1
kind: Vitrage
metadata:
  name: vitrage
spec:
  database:
    secretRef: {name: vitrage-database}
  messaging:
    secretRef: {name: vitrage-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    appCredentialRef: {secretName: vitrage-login}
  datasources: [{name: cinder.volume}]
---
apiVersion: trove.openstack.c5c3.io/v1alpha1
kind: Trove
metadata:
  name: trove
spec:
  database:
    secretRef: {name: trove-database}
  messaging:
    secretRef: {name: trove-messaging}
    hosts: ["rabbitmq:5672"]
  keystone:
    authUrl: http://keystone:5000/v3
    passwordRef: {name: trove-user}
  guests:
    brokerHosts: ["192.0.2.10:5672"]
