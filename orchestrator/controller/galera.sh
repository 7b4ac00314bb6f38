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
  # One that is joining goes on until its helpers end, and killed in that state it would cost a lone peer the quorum.
  while kill "$server" 2>/dev/null; do
    ((BASHPID != 1)) || kill -- -1
    sleep 1
  done
  wait "$server"
  exit
}

state=/var/lib/mysql/grastate.dat
if [[ -d /var/lib/mysql/mysql && ! -s $state && ! -e /etc/mysql/mariadb.conf.d/1-bootstrap.cnf ]]; then
  # It was a lone server. mariadb-operator founds a cluster only on a member that has this file.
  printf '%s\n' 'version: 2.1' 'uuid: 00000000-0000-0000-0000-000000000000' 'seqno: -1' 'safe_to_bootstrap: 0' >$state
elif grep -qs '^seqno: *-1$' $state && ! grep -qs '^uuid: *0\{8\}-' $state; then
  # It has crashed. A member that joins while the others are still giving it up stalls their writes,
  # and one that does not know its position takes a whole copy of the data. If all have crashed and none knows,
  # they form their cluster again as if they had the same data.
  sleep 10 &
  position=$(mariadbd --wsrep-recover 2>&1 | sed -n 's/.*WSREP: Recovered position: *//p')
  wait
  if [[ -n $position ]]; then
    set -- "$@" "--wsrep-start-position=$position"
  else
    rm -f /var/lib/mysql/gvwstate.dat
  fi
fi

docker-entrypoint.sh mariadbd "$@" &
server=$!
trap stop TERM
wait "$server"
