#!/usr/bin/env bash
# Readiness check: asks a daemon about its connections. Arguments: CONTROL_SOCKET COMMAND...
set -euo pipefail

socket=$1
shift
for command in "$@"; do
  state=$(ovs-appctl --timeout=5 --target="$socket" "$command")
  if [[ $state != connected ]]; then
    echo "$command: $state"
    exit 1
  fi
done
