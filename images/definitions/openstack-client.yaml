tag: "2025.1"
from: python
omit:
  # It only draws graphs.
  - graphviz
packages:
  - python3-aodhclient
  - python3-barbicanclient
  - python3-blazarclient
  - python3-cloudkittyclient
  - python3-cyborgclient
  - python3-designateclient
  - python3-heatclient
  - python3-ironicclient
  - python3-magnumclient
  - python3-manilaclient
  - python3-masakariclient
  - python3-mistralclient
  - python3-octaviaclient
  - python3-openstackclient
  - python3-osc-placement
  - python3-swiftclient
  - python3-troveclient
  - python3-vitrageclient
  - python3-watcherclient
  - python3-zaqarclient
checks:
  - [openstack, help, server, create]
  - [openstack, help, resource, provider, list]
  - [openstack, help, loadbalancer, create]
