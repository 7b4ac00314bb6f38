---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: dataplane-operator
rules:
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - secrets
  - services
  verbs:
  - create
  - delete
  - get
  - list
  - patch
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
  - apiextensions.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - list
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
  - dataplane.openstack.c5c3.io
  resources:
  - openstackdataplanes/finalizers
  - openstackdataplanes/status
  verbs:
  - patch
  - update
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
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
