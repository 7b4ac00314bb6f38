tag: "2025.1"
from: python
omit:
  - python3-pymongo
packages:
  - python3-zaqar
extract:
  - zaqar-common
remove:
  - /etc/zaqar/policy.d
checks:
  - [zaqar-sql-db-manage, --help]
  - [zaqar-status, --help]
  - [zaqar-server, --help]
  - [python3, -c, "import zaqar.storage.redis.driver, zaqar.transport.websocket.driver"]
