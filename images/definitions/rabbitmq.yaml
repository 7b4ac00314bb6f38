# Runs under RabbitMQ's cluster-operator.
tag: "4.0"
from: base
users:
  rabbitmq: 999
omit:
  - logrotate
  # Only rabbitmqadmin is Python.
  - python3
packages:
  - rabbitmq-server
remove:
  - /etc/rabbitmq
  - /usr/bin/rabbitmqadmin
  # Installation generates an Erlang cookie, which is a secret.
  - /var/lib/rabbitmq
  - /var/log/rabbitmq
directories:
  - /etc/rabbitmq/conf.d
  - /var/lib/rabbitmq
files:
  /etc/rabbitmq/enabled_plugins: rabbitmq/enabled_plugins
  /usr/local/bin/start-rabbitmq: rabbitmq/start-rabbitmq.sh
user: "999:999"
env:
  HOME: /var/lib/rabbitmq
  # Debian's wrappers in /usr/sbin insist on switching users.
  PATH: /usr/lib/rabbitmq/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
  # Log to standard output, so that the root can be read-only.
  RABBITMQ_LOGS: "-"
  RABBITMQ_LOG_BASE: /var/lib/rabbitmq
entrypoint: [start-rabbitmq]
checks:
  - [sh, -c, "HOME=/tmp rabbitmqctl version"]
