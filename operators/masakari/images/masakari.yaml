tag: "2025.1"
from: python
omit:
  # It only draws graphs.
  - graphviz
packages:
  - python3-masakari
  - python3-masakari-monitors
extract:
  - masakari-api
remove:
  - /etc/masakari/masakari-api-uwsgi.ini
checks:
  - [masakari-manage, --help]
  - [masakari-status, --help]
  - [masakari-engine, --help]
  - [masakari-instancemonitor, --help]
  - [masakari-introspectiveinstancemonitor, --help]
  - [cat, /etc/masakari/api-paste.ini]
