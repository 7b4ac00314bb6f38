#!/usr/bin/env bash
# Runs one member of a Raft database. Only the first member of a new cluster creates it; all others join.
set -euo pipefail

read -ra tls <<<"${TLS_FLAGS-}"
member() { echo "${SCHEME:?}:${HOSTNAME%-*}-$1.${MEMBERS_DOMAIN:?}:${RAFT_PORT:?}"; }
ordinal=${HOSTNAME##*-}

if grep -qs '"note":"left"' "${DATABASE_FILE:?}"; then
  echo "this member has left its cluster"
  exit 64
fi
if [[ ! -e $DATABASE_FILE ]]; then
  rm -f "$DATABASE_FILE.new"
  # A first member that has lost its volume must not found a second cluster beside the live one.
  if [[ $ordinal == 0 && $(</etc/c5c3-cluster/founded) == false ]] &&
    ! ovsdb-client "${tls[@]}" --timeout=5 list-dbs "${SERVICE_REMOTE:?}" >/dev/null 2>&1; then
    # A restore leaves a backup here, whose rows keep their UUIDs this way.
    contents=$DATABASE_FILE.restored
    [[ -e $contents ]] || contents=${SCHEMA_FILE:?}
    ovsdb-tool --election-timer=5000 create-cluster "$DATABASE_FILE.new" "$contents" "$(member 0)"
  else
    peers=()
    for peer in 0 1 2; do
      [[ $peer == "$ordinal" ]] || peers+=("$(member "$peer")")
    done
    ovsdb-tool join-cluster "$DATABASE_FILE.new" "${DATABASE_NAME:?}" "$(member "$ordinal")" "${peers[@]}"
  fi
  mv "$DATABASE_FILE.new" "$DATABASE_FILE"
  rm -f "$DATABASE_FILE.restored"
fi

address=$(ovsdb-tool db-local-address "$DATABASE_FILE")
[[ $address == "$SCHEME":* ]] || bash /etc/c5c3/readdress.sh "$DATABASE_FILE" "${address%%:*}" "$SCHEME"

# The server opens this file for writing too.
install -m 600 /etc/c5c3/server.json /tmp/server.json
exec ovsdb-server "${tls[@]}" -vconsole:info --unixctl=/tmp/ovsdb-server.ctl --config-file=/tmp/server.json
