tag: "2025.1"
from: python
packages:
  - python3-openstackclient
  - python3-osc-placement
checks:
  - [openstack, help, server, create]
  - [openstack, help, resource, provider, list]
