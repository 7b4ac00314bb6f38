tag: "2025.1"
from: python
omit:
  # Publishers and stores that the operator does not set up.
  - python3-gnocchiclient
  - python3-pymongo
packages:
  - python3-ceilometer
  - python3-libvirt
extract:
  - ceilometer-agent-notification
  - ceilometer-common
checks:
  - [ceilometer-polling, --help]
  - [ceilometer-agent-notification, --help]
  - [ceilometer-status, --help]
  - [python3, -c, import libvirt]
