#!/bin/bash
# Starts an empty PostgreSQL. Usage: postgresql.sh USER PASSWORD_FILE DATABASE
set -euo pipefail

export PGDATA=/tmp/data
rm -rf "$PGDATA"
initdb --username="$1" --pwfile="$2" --auth=scram-sha-256 --encoding=UTF8 --locale=C --no-sync --no-instructions
echo "host all all all scram-sha-256" >"$PGDATA/pg_hba.conf"
if [[ $3 != postgres ]]; then
	postgres --single -F -c exit_on_error=on postgres <<<"CREATE DATABASE \"$3\"" >/dev/null
fi

postgres -c listen_addresses='*' -c unix_socket_directories= -c shared_buffers=32MB -c fsync=off -c jit=off &
# On SIGTERM the server would wait for Cortex to close its connections, which it never does.
trap 'kill -INT $!; wait $!' TERM
wait $!
