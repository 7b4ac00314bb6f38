#!/usr/bin/env bash
# Changes the members' scheme in a stopped Raft database, for which ovsdb-tool has no command. Each member does this
# to its own file, so the cluster keeps its ID and every transaction. Arguments: FILE OLD_SCHEME NEW_SCHEME
set -euo pipefail
export LC_ALL=C
file=$1 old=$2 new=$3

rm -f "$file.new"
# A record is a header, with the length and SHA-1 of the line after it. Both schemes have three letters.
while read -r magic kind length sum && IFS= read -r record; do
  if [[ $record == *\""$old:"* ]]; then
    record=$(sed -E "s/\"$old:([-a-z0-9]+\.${MEMBERS_DOMAIN:?}:${RAFT_PORT:?})\"/\"$new:\1\"/g" <<<"$record")
    read -r sum _ < <(sha1sum <<<"$record")
  fi
  printf '%s %s %s %s\n%s\n' "$magic" "$kind" "$length" "$sum" "$record"
done <"$file" >"$file.new"

[[ $(ovsdb-tool db-local-address "$file.new") == "$new":* ]]
sync "$file.new"
mv "$file.new" "$file"
