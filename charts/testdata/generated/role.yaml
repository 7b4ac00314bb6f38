---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: widgets
rules:
  - apiGroups: [example.com]
    resources: [widgets]
    verbs: [get]
