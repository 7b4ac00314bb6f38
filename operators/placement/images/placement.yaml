tag: "2025.1"
testingTag: "2026.1"
from: python
packages:
  - python3-placement
directories:
  - /etc/placement
checks:
  - [placement-manage, --version]
  - [placement-status, --help]
  - [python3, -c, import placement.wsgi]
