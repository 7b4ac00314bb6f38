tag: "2025.1"
testingTag: "2026.1"
from: python
omit:
  - python3-pip
packages:
  - haproxy
  - iproute2
  # On a userspace datapath the metadata agent adds a checksum rule.
  - iptables
  - openvswitch-common
  - python3-neutron
  # Without it, OVN's databases cannot be reached by name.
  - python3-unbound
extract:
  - neutron-common
remove:
  - /etc/neutron/dnsmasq-neutron.conf
  - /etc/neutron/policy.d
  - /etc/sudoers.d/neutron_sudoers
copy:
  /etc/neutron/api-paste.ini: /usr/share/neutron-common/api-paste.ini
checks:
  - [neutron-db-manage, --help]
  - [neutron-periodic-workers, --help]
  - [neutron-ovn-maintenance-worker, --help]
  - [neutron-ovn-metadata-agent, --help]
  - [python3, -c, "import unbound, neutron.plugins.ml2.drivers.ovn.mech_driver.mech_driver, neutron.services.ovn_l3.plugin"]
  - [privsep-helper, --help]
  - [haproxy, -v]
  - [ip, link]
  - [iptables-save, --version]
  - [ovsdb-client, --version]
  - [cat, /etc/neutron/api-paste.ini, /etc/neutron/rootwrap.conf, /etc/neutron/rootwrap.d/rootwrap.filters]
