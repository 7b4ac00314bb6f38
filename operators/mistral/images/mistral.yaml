tag: "2025.1"
from: python
packages:
  - python3-mistral
extract:
  - mistral-common
checks:
  - [mistral-db-manage, --help]
  - [mistral-server, --help]
  - [python3, -c, import mistral.api.app]
