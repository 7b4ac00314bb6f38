tag: "2025.1"
# For qemu-img.
from: ceph-client
packages:
  - dnsmasq-base
  - dosfstools
  - genisoimage
  - ipmitool
  - ipxe
  - mtools
  - python3-ironic
  - xorriso
extract:
  - ironic-common
remove:
  - /etc/ironic/policy.d
  - /etc/sudoers.d/ironic_sudoers
checks:
  - [ironic-dbsync, --help]
  - [ironic-status, --help]
  - [ironic-conductor, --help]
  - [python3, -c, "import ironic.api.wsgi, sushy"]
  - [dnsmasq, --version]
  - [ipmitool, -V]
  - [test, -s, /usr/lib/ipxe/undionly.kpxe, -a, -s, /usr/lib/ipxe/snponly.efi]
