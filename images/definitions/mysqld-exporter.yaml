# For the lab's suites. Elsewhere mariadb-operator chooses the exporter's image.
tag: "0.17"
from: base
extract:
  - prometheus-mysqld-exporter
entrypoint: [prometheus-mysqld-exporter]
checks:
  - [prometheus-mysqld-exporter, --version]
