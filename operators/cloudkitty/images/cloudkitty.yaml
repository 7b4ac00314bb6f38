tag: "2025.1"
from: python
packages:
  - python3-cloudkitty
extract:
  - cloudkitty-common
remove:
  - /etc/cloudkitty/policy.d
copy:
  /etc/cloudkitty/api_paste.ini: /usr/share/cloudkitty-common/api_paste.ini
checks:
  - [cloudkitty-storage-init, --help]
  - [cloudkitty-status, --help]
  - [cloudkitty-processor, --help]
  - [python3, -c, import cloudkitty.api.app]
  - [cat, /etc/cloudkitty/api_paste.ini]
