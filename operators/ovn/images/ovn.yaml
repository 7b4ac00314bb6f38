# Serves OVN and Open vSwitch.
tag: "25.03"
from: base
omit:
  # Only the debugging scripts are Python.
  - python3
  - python3-netifaces
  - python3-openvswitch
  - systemd
  - uuid-runtime
packages:
  - iproute2
  - kmod
  - openvswitch-switch
  - ovn-central
  - ovn-host
remove:
  # Every node must make its own database and identity.
  - /etc/openvswitch/system-id.conf
  - /var/lib/openvswitch/*
checks:
  - [ovsdb-server, --version]
  - [ovsdb-client, --version]
  - [ovsdb-tool, create, /tmp/ovs.db, /usr/share/openvswitch/vswitch.ovsschema]
  - [ovsdb-tool, create, /tmp/nb.db, /usr/share/ovn/ovn-nb.ovsschema]
  - [ovsdb-tool, create, /tmp/sb.db, /usr/share/ovn/ovn-sb.ovsschema]
  - [ovn-northd, --version]
  - [ovn-controller, --version]
  - [ovn-nbctl, --version]
  - [ovn-sbctl, --version]
  - [ovn-appctl, --version]
  - [ovs-vswitchd, --version]
  - [ovs-vsctl, --version]
  - [ovs-appctl, --version]
  - [grep, -q, libunbound, /usr/sbin/ovsdb-server]
  - [getent, passwd, root]
  - [ip, link]
  - [modprobe, --version]
