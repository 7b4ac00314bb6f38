apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {name: provider-kubernetes}
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-kubernetes:v1.3.1
  runtimeConfigRef: {name: provider-kubernetes}
---
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata: {name: provider-kubernetes}
spec:
  serviceAccountTemplate:
    metadata: {name: provider-kubernetes}
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          containers:
            - name: package-runtime
              # A claim's status is as old as the last poll.
              args: [--poll=1m, --sanitize-secrets, --remove-managed-fields]
---
# All that the provider may make in this cluster.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: c5c3-deliveries, namespace: crossplane-system}
rules:
  - {apiGroups: [courier.c5c3.io], resources: [secretdeliveries], verbs: [get, create, patch, update, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: c5c3-deliveries, namespace: crossplane-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: c5c3-deliveries}
subjects: [{kind: ServiceAccount, name: provider-kubernetes, namespace: crossplane-system}]
