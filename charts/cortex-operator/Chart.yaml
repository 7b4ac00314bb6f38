apiVersion: v2
name: cortex-operator
description: Runs Cortex, an external scheduler for Nova and Cinder
type: application
version: 0.1.0
appVersion: 0.1.0
dependencies:
  - name: c5c3-library
    version: 0.1.0
    repository: file://../c5c3-library
