apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{.Name}}
  namespace: {{.Namespace}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{.Name}}
rules: {{json .Rules}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{.Name}}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{.Name}}}
subjects:
  - {kind: ServiceAccount, name: {{.Name}}, namespace: {{.Namespace}}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{.Name}}
  namespace: {{.Namespace}}
spec:
  # Most of them run without leader election.
  strategy: {type: Recreate}
  selector:
    matchLabels:
      app.kubernetes.io/name: {{.Name}}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: {{.Name}}
    spec:
      serviceAccountName: {{.Name}}
      containers:
        - name: manager
          image: {{.Image}}
          env:
            {{- range $name, $value := .Env}}
            - {name: {{$name}}, value: {{json $value}}}
            {{- end}}
          {{- with .Port}}
          readinessProbe:
            tcpSocket: {port: {{.}}}
            periodSeconds: 2
          {{- end}}
