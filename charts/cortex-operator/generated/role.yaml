---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cortex-operator
rules:
- apiGroups:
  - ""
  resources:
  - namespaces
  - serviceaccounts
  verbs:
  - create
  - get
  - list
  - watch
- apiGroups:
  - ""
  resourceNames:
  - c5c3-cortex
  resources:
  - namespaces
  - serviceaccounts
  verbs:
  - delete
  - patch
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
  - apps
  resources:
  - deployments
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
  - autoscaling
  resources:
  - horizontalpodautoscalers
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - cortex.c5c3.io
  resources:
  - cortexes
  verbs:
  - patch
- apiGroups:
  - cortex.c5c3.io
  resources:
  - cortexes/finalizers
  - cortexes/status
  verbs:
  - patch
  - update
- apiGroups:
  - cortex.cloud
  resources:
  - committedresources
  - decisions
  - deschedulings
  - knowledges
  - reservations
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - cortex.cloud
  resources:
  - datasources
  - pipelines
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - cortex.cloud
  resources:
  - datasources/status
  - decisions/status
  - histories/status
  - pipelines/status
  verbs:
  - patch
  - update
- apiGroups:
  - cortex.cloud
  resources:
  - histories
  verbs:
  - create
  - delete
  - get
  - list
  - watch
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - kvm.cloud.sap
  resources:
  - hypervisors
  verbs:
  - get
  - list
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
  - rbac.authorization.k8s.io
  resources:
  - clusterrolebindings
  - clusterroles
  verbs:
  - create
  - get
  - list
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - c5c3-cortex
  resources:
  - clusterrolebindings
  - clusterroles
  verbs:
  - delete
  - patch
