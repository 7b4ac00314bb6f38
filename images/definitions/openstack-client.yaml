tag: "2025.1"
from: python
packages:
  - python3-barbicanclient
  - python3-designateclient
  - python3-heatclient
  - python3-ironicclient
  - python3-magnumclient
  - python3-manilaclient
  - python3-octaviaclient
  - python3-openstackclient
  - python3-osc-placement
  - python3-swiftclient
checks:
  - [openstack, help, server, create]
  - [openstack, help, resource, provider, list]
  - [openstack, help, loadbalancer, create]
