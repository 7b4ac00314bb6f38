#!/bin/bash
# Starts the server, or the given command, without the settings that RabbitMQ 4
# rejects and cluster-operator 1.x still writes.
set -euo pipefail
shopt -s nullglob

[[ $# -eq 0 ]] || exec "$@"

export RABBITMQ_CONFIG_FILES=$HOME/conf.d
rm -rf "$RABBITMQ_CONFIG_FILES"
# The copies include the default user's password.
mkdir -m 700 "$RABBITMQ_CONFIG_FILES"
for file in /etc/rabbitmq/conf.d/*.conf; do
	sed '/^cluster_formation\.randomized_startup_delay_range\./d' "$file" >"$RABBITMQ_CONFIG_FILES/${file##*/}"
done
exec rabbitmq-server
