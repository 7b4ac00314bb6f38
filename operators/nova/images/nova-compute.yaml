# Serves both the libvirt and the nova-compute pods.
tag: "2025.1"
testingTag: "2026.1"
from: nova
omit:
  # A pod has no init system, bus, device manager or log rotation.
  - dbus
  - logrotate
  - polkitd
  - systemd
  - systemd-container
  - udev
  # QEMU's GlusterFS driver.
  - libgfapi0
  - libglusterfs0
packages:
  - e2fsprogs
  - genisoimage
  - iproute2
  - ipxe-qemu
  - libvirt-clients
  - libvirt-daemon
  - libvirt-daemon-driver-nodedev
  - libvirt-daemon-driver-qemu
  - libvirt-daemon-driver-secret
  - libvirt-daemon-log
  - mount
  - open-iscsi
  - openvswitch-common
  - python3-libvirt
  - qemu-block-extra
  - qemu-system-x86
  - seabios
extract:
  - nova-compute
  - openvswitch-switch
remove:
  - /etc/libvirt/qemu/networks
  - /etc/iscsi
  - /usr/lib/openvswitch-switch
user: "0:0"
checks:
  - [nova-compute, --help]
  - [python3, -c, "import libvirt, rbd, nova.virt.libvirt.driver, vif_plug_ovs.ovs"]
  - [privsep-helper, --help]
  - [libvirtd, --version]
  - [virtlogd, --version]
  - [virsh, --version]
  - [virt-admin, --version]
  - [qemu-img, --version]
  - [qemu-system-x86_64, -version]
  - [genisoimage, --version]
  - [ip, link]
  - [iscsiadm, --version]
  - [ovs-vsctl, --version]
