apiVersion: v2
name: horizon-operator
description: Runs Horizon, the OpenStack dashboard
type: application
version: 0.1.0
appVersion: 0.1.0
dependencies:
  - name: c5c3-library
    version: 0.1.0
    repository: file://../c5c3-library
