tag: "2025.1"
from: python
omit:
  - python3-pymongo
packages:
  - python3-aodh
  - python3-zaqarclient
extract:
  - aodh-common
remove:
  - /etc/aodh/policy.d
copy:
  /etc/aodh/api-paste.ini: /usr/share/aodh-common/api-paste.ini
checks:
  - [aodh-dbsync, --help]
  - [aodh-status, --help]
  - [aodh-evaluator, --help]
  - [python3, -c, "import aodh.api.app, aodh.evaluator.prometheus"]
  - [cat, /etc/aodh/api-paste.ini]
