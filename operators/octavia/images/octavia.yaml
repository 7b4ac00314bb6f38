tag: "2025.1"
from: python
omit:
  - graphviz
  # For the agent inside an amphora.
  - python3-gunicorn
packages:
  - iproute2
  - openvswitch-common
  - python3-octavia
  - python3-ovn-octavia-provider
  # Without it, OVN's databases cannot be reached by name.
  - python3-unbound
directories:
  - /etc/octavia
take:
  /usr/bin/ovs-vsctl: ovn:/usr/bin/ovs-vsctl
checks:
  - [octavia-db-manage, --help]
  - [octavia-status, --help]
  - [octavia-driver-agent, --help]
  - [octavia-worker, --help]
  - [octavia-health-manager, --help]
  - [octavia-housekeeping, --help]
  - [python3, -c, "import unbound, octavia.api.app, ovn_octavia_provider.driver"]
  - [ovs-vsctl, --version]
  - [ip, -V]
