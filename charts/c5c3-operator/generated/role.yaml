---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: c5c3-operator
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  - secrets
  - serviceaccounts
  - services
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - persistentvolumeclaims
  verbs:
  - create
  - delete
  - deletecollection
  - get
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - persistentvolumes
  verbs:
  - get
  - list
  - patch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
  - watch
- apiGroups:
  - aodh.openstack.c5c3.io
  - barbican.openstack.c5c3.io
  - blazar.openstack.c5c3.io
  - ceilometer.openstack.c5c3.io
  - cinder.openstack.c5c3.io
  - cloudkitty.openstack.c5c3.io
  - cortex.c5c3.io
  - cyborg.openstack.c5c3.io
  - dataplane.openstack.c5c3.io
  - designate.openstack.c5c3.io
  - glance.openstack.c5c3.io
  - heat.openstack.c5c3.io
  - horizon.openstack.c5c3.io
  - ironic.openstack.c5c3.io
  - keystone.openstack.c5c3.io
  - magnum.openstack.c5c3.io
  - manila.openstack.c5c3.io
  - masakari.openstack.c5c3.io
  - mistral.openstack.c5c3.io
  - neutron.openstack.c5c3.io
  - nova.openstack.c5c3.io
  - octavia.openstack.c5c3.io
  - ovn.c5c3.io
  - placement.openstack.c5c3.io
  - swift.openstack.c5c3.io
  - tempest.openstack.c5c3.io
  - trove.openstack.c5c3.io
  - vitrage.openstack.c5c3.io
  - watcher.openstack.c5c3.io
  - zaqar.openstack.c5c3.io
  resources:
  - '*'
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - aodh.openstack.c5c3.io
  - blazar.openstack.c5c3.io
  - ceilometer.openstack.c5c3.io
  - cloudkitty.openstack.c5c3.io
  - cyborg.openstack.c5c3.io
  - masakari.openstack.c5c3.io
  - mistral.openstack.c5c3.io
  - trove.openstack.c5c3.io
  - vitrage.openstack.c5c3.io
  - watcher.openstack.c5c3.io
  - zaqar.openstack.c5c3.io
  resources:
  - aodhs
  - blazars
  - ceilometers
  - cloudkitties
  - cyborgs
  - masakaris
  - mistrals
  - troves
  - vitrages
  - watchers
  - zaqars
  verbs:
  - create
  - delete
  - patch
- apiGroups:
  - apiextensions.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - statefulsets
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - authentication.k8s.io
  resources:
  - tokenreviews
  verbs:
  - create
- apiGroups:
  - authorization.k8s.io
  resources:
  - subjectaccessreviews
  verbs:
  - create
- apiGroups:
  - barbican.openstack.c5c3.io
  - designate.openstack.c5c3.io
  - heat.openstack.c5c3.io
  - horizon.openstack.c5c3.io
  - ironic.openstack.c5c3.io
  - magnum.openstack.c5c3.io
  - manila.openstack.c5c3.io
  - octavia.openstack.c5c3.io
  - swift.openstack.c5c3.io
  resources:
  - barbicans
  - designates
  - heats
  - horizons
  - ironics
  - magnums
  - manilas
  - octavias
  - swifts
  verbs:
  - create
  - delete
  - patch
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - c5c3.io
  resources:
  - controlplanes
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - c5c3.io
  resources:
  - controlplanes/finalizers
  - controlplanes/status
  - credentialrotations/status
  - secretaggregates/finalizers
  - secretaggregates/status
  verbs:
  - patch
  - update
- apiGroups:
  - c5c3.io
  resources:
  - credentialrotations
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - c5c3.io
  resources:
  - hypervisorpools
  - secretaggregates
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - c5c3.io
  resources:
  - hypervisorpools/status
  verbs:
  - patch
- apiGroups:
  - cache.cs.sap.com
  resources:
  - valkeys
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - ceph.rook.io
  resources:
  - cephblockpools
  - cephclients
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - ceph.rook.io
  resources:
  - cephclusters
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - cert-manager.io
  resources:
  - certificates
  - issuers
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - cert-manager.io
  resources:
  - clusterissuers
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - cinder.openstack.c5c3.io
  - cortex.c5c3.io
  - dataplane.openstack.c5c3.io
  - glance.openstack.c5c3.io
  - keystone.openstack.c5c3.io
  - neutron.openstack.c5c3.io
  - nova.openstack.c5c3.io
  - ovn.c5c3.io
  - placement.openstack.c5c3.io
  - tempest.openstack.c5c3.io
  resources:
  - cinders
  - cortexes
  - glances
  - keystones
  - neutrons
  - novas
  - openstackdataplanes
  - ovnclusters
  - placements
  - tempests
  verbs:
  - create
  - delete
  - patch
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - external-secrets.io
  resources:
  - externalsecrets
  - pushsecrets
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - k8s.mariadb.com
  resources:
  - databases
  - grants
  - mariadbs
  - maxscales
  - users
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - k8s.mariadb.com
  resources:
  - mariadbs/status
  verbs:
  - patch
- apiGroups:
  - monitoring.coreos.com
  resources:
  - prometheusrules
  - servicemonitors
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - networking.k8s.io
  resources:
  - networkpolicies
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - openstack.k-orc.cloud
  resources:
  - applicationcredentials
  - domains
  - endpoints
  - projects
  - roles
  - services
  - users
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - rabbitmq.com
  resources:
  - rabbitmqclusters
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - rolebindings
  - roles
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
