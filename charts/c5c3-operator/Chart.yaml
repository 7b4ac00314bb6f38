apiVersion: v2
name: c5c3-operator
description: Turns a ControlPlane into an OpenStack cloud
type: application
version: 0.1.0
appVersion: 0.1.0
dependencies:
  - name: c5c3-library
    version: 0.1.0
    repository: file://../c5c3-library
