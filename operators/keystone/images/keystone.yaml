tag: "2025.1"
from: python
packages:
  - python3-keystone
extract:
  - keystone
remove:
  - /etc/keystone/keystone-uwsgi.ini
  - /etc/keystone/logging.conf
  - /etc/keystone/policy.d
checks:
  - [keystone-manage, --version]
  - [python3, -c, import keystone.server.wsgi]
