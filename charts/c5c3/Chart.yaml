# `make generate` writes the dependencies.
apiVersion: v2
dependencies:
- condition: aodh-operator.enabled
  name: aodh-operator
  repository: file://../aodh-operator
  version: 0.1.0
- condition: barbican-operator.enabled
  name: barbican-operator
  repository: file://../barbican-operator
  version: 0.1.0
- condition: blazar-operator.enabled
  name: blazar-operator
  repository: file://../blazar-operator
  version: 0.1.0
- condition: c5c3-operator.enabled
  name: c5c3-operator
  repository: file://../c5c3-operator
  version: 0.1.0
- condition: ceilometer-operator.enabled
  name: ceilometer-operator
  repository: file://../ceilometer-operator
  version: 0.1.0
- condition: cinder-operator.enabled
  name: cinder-operator
  repository: file://../cinder-operator
  version: 0.1.0
- condition: cloudkitty-operator.enabled
  name: cloudkitty-operator
  repository: file://../cloudkitty-operator
  version: 0.1.0
- condition: cortex-operator.enabled
  name: cortex-operator
  repository: file://../cortex-operator
  version: 0.1.0
- condition: courier-operator.enabled
  name: courier-operator
  repository: file://../courier-operator
  version: 0.1.0
- condition: cyborg-operator.enabled
  name: cyborg-operator
  repository: file://../cyborg-operator
  version: 0.1.0
- condition: dataplane-operator.enabled
  name: dataplane-operator
  repository: file://../dataplane-operator
  version: 0.1.0
- condition: designate-operator.enabled
  name: designate-operator
  repository: file://../designate-operator
  version: 0.1.0
- condition: glance-operator.enabled
  name: glance-operator
  repository: file://../glance-operator
  version: 0.1.0
- condition: heat-operator.enabled
  name: heat-operator
  repository: file://../heat-operator
  version: 0.1.0
- condition: horizon-operator.enabled
  name: horizon-operator
  repository: file://../horizon-operator
  version: 0.1.0
- condition: ironic-operator.enabled
  name: ironic-operator
  repository: file://../ironic-operator
  version: 0.1.0
- condition: keystone-operator.enabled
  name: keystone-operator
  repository: file://../keystone-operator
  version: 0.1.0
- condition: labels-injector.enabled
  name: labels-injector
  repository: file://../labels-injector
  version: 0.1.0
- condition: magnum-operator.enabled
  name: magnum-operator
  repository: file://../magnum-operator
  version: 0.1.0
- condition: manila-operator.enabled
  name: manila-operator
  repository: file://../manila-operator
  version: 0.1.0
- condition: masakari-operator.enabled
  name: masakari-operator
  repository: file://../masakari-operator
  version: 0.1.0
- condition: mistral-operator.enabled
  name: mistral-operator
  repository: file://../mistral-operator
  version: 0.1.0
- condition: neutron-operator.enabled
  name: neutron-operator
  repository: file://../neutron-operator
  version: 0.1.0
- condition: nova-operator.enabled
  name: nova-operator
  repository: file://../nova-operator
  version: 0.1.0
- condition: octavia-operator.enabled
  name: octavia-operator
  repository: file://../octavia-operator
  version: 0.1.0
- condition: ovn-operator.enabled
  name: ovn-operator
  repository: file://../ovn-operator
  version: 0.1.0
- condition: placement-operator.enabled
  name: placement-operator
  repository: file://../placement-operator
  version: 0.1.0
- condition: swift-operator.enabled
  name: swift-operator
  repository: file://../swift-operator
  version: 0.1.0
- condition: tempest-operator.enabled
  name: tempest-operator
  repository: file://../tempest-operator
  version: 0.1.0
- condition: trove-operator.enabled
  name: trove-operator
  repository: file://../trove-operator
  version: 0.1.0
- condition: vitrage-operator.enabled
  name: vitrage-operator
  repository: file://../vitrage-operator
  version: 0.1.0
- condition: watcher-operator.enabled
  name: watcher-operator
  repository: file://../watcher-operator
  version: 0.1.0
- condition: zaqar-operator.enabled
  name: zaqar-operator
  repository: file://../zaqar-operator
  version: 0.1.0
description: Installs every operator of c5c3
name: c5c3
type: application
version: 0.1.0
