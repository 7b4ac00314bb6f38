tag: "2025.1"
from: python
packages:
  - pciutils
  - python3-cyborg
extract:
  - cyborg-common
remove:
  - /etc/cyborg/policy.d
copy:
  /etc/cyborg/api-paste.ini: /usr/share/cyborg-common/api-paste.ini
checks:
  - [cyborg-dbsync, --help]
  - [cyborg-status, --help]
  - [cyborg-conductor, --help]
  - [cyborg-agent, --help]
  - [lspci, --version]
  - [cat, /etc/cyborg/api-paste.ini]
