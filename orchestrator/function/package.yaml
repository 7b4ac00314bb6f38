apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: c5c3-function
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Composes c5c3's clouds and the pools that they run on.
spec:
  crossplane:
    version: ">=v1.20.0-0"
