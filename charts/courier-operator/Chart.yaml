apiVersion: v2
name: courier-operator
description: Renews kubeconfigs and carries Ceph logins between clusters, for Crossplane claims
type: application
version: 0.1.0
appVersion: 0.1.0
annotations:
  c5c3.io/cluster: management
dependencies:
  - name: c5c3-library
    version: 0.1.0
    repository: file://../c5c3-library
