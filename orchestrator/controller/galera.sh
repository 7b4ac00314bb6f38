#!/usr/bin/env bash
# Runs a Galera member, and lets its clients move to the next primary before it stops.
# They open a new connection every ten seconds, and the pod has thirty.
set -uo pipefail

has_clients() {
  local count
  count=$(MYSQL_PWD=${MARIADB_ROOT_PASSWORD-} mariadb --user=root --skip-ssl --connect-timeout=2 --skip-column-names \
    --execute "SELECT COUNT(*) FROM information_schema.processlist WHERE user NOT IN ('root', 'system user')") && [[ $count != 0 ]]
}

stop() {
  local end=$((SECONDS + 20))
  while ((SECONDS < end)) && has_clients; do sleep 1; done
  kill "$server"
  wait "$server"
  exit
}

docker-entrypoint.sh mariadbd "$@" &
server=$!
trap stop TERM
wait "$server"
