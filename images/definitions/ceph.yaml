# The lab's Ceph: one monitor, manager and metadata server, and one OSD on a file.
tag: "18.2"
from: ceph-client
omit:
  # For real disks.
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
  - ceph-mds
  - ceph-mgr
  - ceph-mon
  - ceph-osd
remove:
  # The manager needs only its module volumes, for Manila, and what that imports.
  - /usr/share/ceph/mgr/[a-lnp-uz]*
  - /usr/share/ceph/mgr/mirroring
  - /usr/share/ceph/mgr/osd_*
files:
  /usr/local/bin/start-ceph: ceph/start-ceph.sh
# The manager's modules cannot load bcrypt in their subinterpreters, and only its dashboard uses that.
run: [sed, -i, /^import bcrypt$/d, /usr/share/ceph/mgr/mgr_util.py]
entrypoint: [start-ceph]
checks:
  - [ceph-mon, --version]
  - [ceph-mgr, --version]
  - [ceph-osd, --version]
  - [ceph-mds, --version]
