tag: "2.53"
from: base
extract:
  - prometheus
entrypoint: [prometheus]
checks:
  - [prometheus, --version]
