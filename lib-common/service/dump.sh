#!/usr/bin/env bash
# Dumps databases as they are at one moment. The file gets its name only when it is whole. Arguments: FILE DATABASE...
set -euo pipefail
file=$1
shift

mariadb-dump --defaults-file=/etc/c5c3/client.cnf --single-transaction --skip-add-locks --hex-blob --add-drop-database --databases -- "$@" |
  gzip >"$file.part"
sync "$file.part"
mv "$file.part" "$file"
