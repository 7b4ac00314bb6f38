tag: "2025.1"
from: python
packages:
  - python3-aodhclient
  - python3-heatclient
  - python3-neutronclient
  - python3-troveclient
  - python3-vitrage
extract:
  - vitrage-common
remove:
  - /etc/vitrage/policy.d
copy:
  /etc/vitrage/api-paste.ini: /usr/share/vitrage-common/api-paste.ini
checks:
  - [vitrage-dbsync, --help]
  - [vitrage-status, --help]
  - [vitrage-graph, --help]
  - [python3, -c, import vitrage.api.app]
  - [cat, /etc/vitrage/api-paste.ini, /etc/vitrage/datasources_values/nova.host.yaml]
