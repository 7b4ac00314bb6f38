apiVersion: v1
kind: Node
metadata:
  name: {{.Name}}
  labels:
    node-role.kubernetes.io/hypervisor: ""
---
# For kubectl logs and exec.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: lab:apiserver-to-kubelet
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:kubelet-api-admin"}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: User, name: kube-apiserver-kubelet-client}
