---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: masakari-operator
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  - namespaces
  - persistentvolumeclaims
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
  - ""
  resources:
  - nodes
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
  - apiextensions.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - daemonsets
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
  - hypervisorpools
  verbs:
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
  - gateway.networking.k8s.io
  resources:
  - backendtlspolicies
  - httproutes
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - masakari.openstack.c5c3.io
  resources:
  - masakaris
  verbs:
  - patch
- apiGroups:
  - masakari.openstack.c5c3.io
  resources:
  - masakaris/finalizers
  - masakaris/status
  verbs:
  - patch
  - update
- apiGroups:
  - networking.k8s.io
  resources:
  - ingresses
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
