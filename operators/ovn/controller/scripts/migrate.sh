#!/usr/bin/env bash
# Converts live databases to the image's schemas. Arguments: REMOTES SCHEMA_FILE [REMOTES SCHEMA_FILE]...
set -euo pipefail

read -ra tls <<<"${TLS_FLAGS-}"
while [[ $# -gt 0 ]]; do
  remotes=$1 schema=$2
  shift 2
  live=$(ovsdb-client "${tls[@]}" --timeout=60 get-schema-version "$remotes" "$(ovsdb-tool schema-name "$schema")")
  wanted=$(ovsdb-tool schema-version "$schema")
  # Converting to an older schema would drop columns.
  if [[ $(printf '%s\n' "$live" "$wanted" | sort -V | tail -n 1) != "$live" ]]; then
    echo "converting $remotes from schema $live to $wanted"
    ovsdb-client "${tls[@]}" --timeout=600 convert "$remotes" "$schema"
  fi
done
