tag: "2025.1"
testingTag: "2026.1"
from: ceph-client
omit:
  # Backup drivers that the operator does not offer.
  - python3-boto3
  - python3-googleapi
  - graphviz
  # The node manages devices; the pod only creates logical volumes.
  - dmeventd
  - systemd
  - udev
packages:
  - lvm2
  - python3-cinder
  - tgt
extract:
  - cinder-backup
  - cinder-common
  - cinder-scheduler
  - cinder-volume
remove:
  - /etc/cinder/policy.d
  - /etc/sudoers.d/cinder-common
copy:
  /etc/cinder/api-paste.ini: /usr/share/cinder-common/api-paste.ini
files:
  /etc/lvm/lvmlocal.conf: lvmlocal.conf
  /etc/tgt/conf.d/cinder.conf: targets.conf
checks:
  - [cinder-manage, --version]
  - [cinder-status, --help]
  - [cinder-scheduler, --help]
  - [cinder-volume, --help]
  - [cinder-backup, --help]
  - [python3, -c, "import cinder.wsgi.wsgi, cinder.volume.drivers.rbd, cinder.volume.drivers.lvm, tooz.drivers.redis"]
  - [tgtd, --version]
  - [lvm, version]
  - [cat, /etc/cinder/api-paste.ini, /etc/cinder/rootwrap.conf]
