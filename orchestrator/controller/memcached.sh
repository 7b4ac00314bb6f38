#!/usr/bin/env bash
# Readiness check. It also has Memcached read its certificate again, which it does only when told to.
# Argument: the port that takes plain text on the pod's loopback address.
set -euo pipefail

exec 3<>"/dev/tcp/127.0.0.1/$1"
printf 'refresh_certs\r\n' >&3
read -r answer <&3
if [[ $answer != OK* ]]; then
  echo "$answer"
  exit 1
fi
