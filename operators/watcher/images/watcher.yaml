tag: "2025.1"
from: python
omit:
  # It only draws graphs.
  - graphviz
packages:
  - python3-watcher
checks:
  - [watcher-db-manage, --help]
  - [watcher-status, --help]
  - [watcher-decision-engine, --help]
  - [watcher-applier, --help]
  - [python3, -c, import watcher.api.wsgi]
