tag: "2025.1"
from: ceph-client
packages:
  - python3-ceph-argparse
  - python3-manila
extract:
  - manila-common
remove:
  - /etc/manila/policy.d
  - /etc/sudoers.d/manila*
  - /etc/tgt
copy:
  /etc/manila/api-paste.ini: /usr/share/manila-common/api-paste.ini
checks:
  - [manila-manage, --version]
  - [manila-status, --help]
  - [manila-scheduler, --help]
  - [manila-share, --help]
  - [python3, -c, "import manila.wsgi.wsgi, ceph_argparse, manila.share.drivers.netapp.common"]
  - [cat, /etc/manila/api-paste.ini]
