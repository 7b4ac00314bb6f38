apiVersion: v2
name: labels-injector
description: Copies labels from nodes to their pods
type: application
version: 0.1.0
appVersion: 0.1.0
annotations:
  c5c3.io/cluster: hypervisor
