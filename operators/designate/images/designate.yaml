tag: "2025.1"
from: python
omit:
  - dns-root-data
packages:
  - bind9
  - python3-designate
extract:
  - designate-common
remove:
  - /etc/bind/*
  - /etc/designate/policy.d
  - /etc/sudoers.d/designate_sudoers
copy:
  /etc/designate/api-paste.ini: /usr/share/designate-common/api-paste.ini
checks:
  - [designate-manage, --help]
  - [designate-status, --help]
  - [designate-central, --help]
  - [designate-mdns, --help]
  - [python3, -c, import designate.api.wsgi]
  - [named, -v]
  - [test, -x, /usr/sbin/rndc]
  - [cat, /etc/designate/api-paste.ini]
