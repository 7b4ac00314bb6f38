# The lab's Ceph: one monitor, one manager and one OSD on a file.
tag: "18.2"
from: ceph-client
omit:
  # For real disks, and for the manager's optional modules.
  - ceph-mgr-modules-core
  - cryptsetup-bin
  - e2fsprogs
  - gdisk
  - hdparm
  - logrotate
  - lvm2
  - nvme-cli
  - parted
  - smartmontools
  - sudo
  - xfsprogs
packages:
  - ceph-mgr
  - ceph-mon
  - ceph-osd
files:
  /usr/local/bin/start-ceph: ceph/start-ceph.sh
entrypoint: [start-ceph]
checks:
  - [ceph-mon, --version]
  - [ceph-mgr, --version]
  - [ceph-osd, --version]
