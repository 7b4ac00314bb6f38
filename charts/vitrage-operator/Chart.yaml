apiVersion: v2
name: vitrage-operator
description: Runs Vitrage, the OpenStack root cause analysis service
type: application
version: 0.1.0
appVersion: 0.1.0
dependencies:
  - name: c5c3-library
    version: 0.1.0
    repository: file://../c5c3-library
