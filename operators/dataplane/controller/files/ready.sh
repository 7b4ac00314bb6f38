#!/bin/sh
# Waits until an agent passes its check, and fails if it ends first. Arguments: CONTAINER COMMAND...
until podman exec "$@" >/dev/null 2>&1; do
  kill -0 "${MAINPID:?}" || exit 1
  sleep 3
done
