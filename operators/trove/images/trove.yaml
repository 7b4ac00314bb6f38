tag: "2025.1"
from: python
omit:
  # Only guests need it.
  - e2fsprogs
packages:
  - python3-trove
extract:
  - trove-common
remove:
  - /etc/trove/policy.d
copy:
  /etc/trove/api-paste.ini: /usr/share/trove-common/api-paste.ini
checks:
  - [trove-manage, --help]
  - [trove-taskmanager, --help]
  - [trove-conductor, --help]
  - [cat, /etc/trove/api-paste.ini]
