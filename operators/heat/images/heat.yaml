tag: "2025.1"
from: python
packages:
  - python3-heat
extract:
  - heat-common
  - heat-engine
remove:
  - /etc/heat/policy.d
checks:
  - [heat-manage, --version]
  - [heat-status, --help]
  - [heat-engine, --help]
  - [python3, -c, "import heat.api.openstack.wsgi, heat.api.cfn.wsgi"]
  - [cat, /etc/heat/api-paste.ini]
