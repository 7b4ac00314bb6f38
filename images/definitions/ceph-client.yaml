# Ceph's libraries and commands, for the services that store in it and for the Job that creates pools.
tag: "18.2"
from: python
packages:
  - ceph-common
  - python3-rados
  - python3-rbd
  - qemu-utils
remove:
  - /etc/ceph/rbdmap
  # Tools for the gateway, the file system and developers.
  - /usr/bin/ceph-dencoder
  - /usr/bin/ceph-syn
  - /usr/bin/cephfs-*
  - /usr/bin/radosgw-*
  - /usr/bin/rbd-replay*
  - /usr/bin/rgw-*
  - /usr/lib/x86_64-linux-gnu/ceph/denc
checks:
  - [ceph, --version]
  - [rbd, --version]
  - [python3, -c, "import rados, rbd"]
  - [qemu-img, --version]
