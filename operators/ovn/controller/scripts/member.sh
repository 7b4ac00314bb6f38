#!/usr/bin/env bash
# Readiness check of a Raft member. It also changes who is in the cluster, which only a member's own socket can.
set -euo pipefail

read -ra tls <<<"${TLS_FLAGS-}"
control() { ovs-appctl --timeout=3 --target=/tmp/ovsdb-server.ctl "$@"; }
# The server drops the database once it has left, and would go on running.
if [[ -s /etc/c5c3-pod/leave ]] && grep -qs '"note":"left"' "${DATABASE_FILE:?}"; then
  control exit
  exit 1
fi
status=$(control cluster/status "${DATABASE_NAME:?}")
if [[ -s /etc/c5c3-pod/leave ]]; then
  [[ $status == *"Status: leaving cluster"* ]] || control cluster/leave "$DATABASE_NAME"
  exit 1
fi

# A member that has lost its volume comes back with a new ID, and is refused while the old one holds its address.
if [[ $status == *"Role: leader"* ]]; then
  # A pipe, since bash waits for no process substitution, and the server reaps no orphan.
  sed -nE '/\(self\)/d; s/^ +(\w+) \(\w+ at (\S+):[0-9]+\)( \S+=\S+)*( last msg ([0-9]+) ms ago)?.*/\1 \2 \5/p' <<<"$status" | while read -r id address silence; do
    ((${silence:-10000} >= 10000)) || continue
    answer=$(ovsdb-client "${tls[@]}" --timeout=1 query "$address:${CLIENT_PORT:?}" \
      '["_Server", {"op": "select", "table": "Database", "where": [["name", "==", "'"$DATABASE_NAME"'"]], "columns": ["sid"]}]' 2>/dev/null) || continue
    [[ $answer != *'["uuid","'* || $answer == *'["uuid","'"$id"* ]] || control cluster/kick "$DATABASE_NAME" "$id"
  done
fi
exec ovsdb-client --timeout=2 wait unix:/tmp/db.sock "$DATABASE_NAME" connected
