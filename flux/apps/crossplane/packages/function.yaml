apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {name: c5c3-function}
spec:
  package: ${registry}/c5c3-function:v0.1.0
