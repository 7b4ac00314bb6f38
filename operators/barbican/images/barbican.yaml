tag: "2025.1"
from: python
packages:
  - python3-barbican
extract:
  - barbican-common
remove:
  - /etc/barbican/policy.d
copy:
  /etc/barbican/barbican-api-paste.ini: /usr/share/barbican-common/barbican-api-paste.ini
checks:
  - [barbican-status, --help]
  - [barbican-worker, --help]
  - [barbican-keystone-listener, --help]
  - [python3, -c, "import barbican.api.app, barbican.cmd.barbican_manage"]
  - [cat, /etc/barbican/barbican-api-paste.ini]
