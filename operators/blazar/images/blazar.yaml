tag: "2025.1"
from: python
packages:
  - python3-blazar
extract:
  - blazar-common
  - blazar-manager
remove:
  - /etc/blazar/policy.d
checks:
  - [blazar-db-manage, --help]
  - [blazar-status, --help]
  - [blazar-manager, --help]
  - [python3, -c, import blazar.api.wsgi_app]
