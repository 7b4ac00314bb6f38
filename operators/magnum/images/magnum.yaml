tag: "2025.1"
from: python
omit:
  - graphviz
packages:
  - python3-magnum
extract:
  - magnum-common
remove:
  - /etc/magnum/policy.d
copy:
  /etc/magnum/api-paste.ini: /usr/share/magnum-common/api-paste.ini
  /etc/magnum/keystone_auth_default_policy.json: /usr/share/magnum-common/keystone_auth_default_policy.json
checks:
  - [magnum-db-manage, --help]
  - [magnum-status, --help]
  - [magnum-conductor, --help]
  - [python3, -c, import magnum.api.app]
  - [cat, /etc/magnum/api-paste.ini]
