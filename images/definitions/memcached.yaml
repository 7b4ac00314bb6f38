tag: "1.6"
from: base
omit:
  - perl
packages:
  - memcached
entrypoint: [memcached]
checks:
  - [memcached, --version]
