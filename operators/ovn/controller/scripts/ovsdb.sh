#!/usr/bin/env bash
# Runs the node's Open vSwitch database. It is kept on the node, so bridges and guests' ports outlive the pod.
set -euo pipefail

database=/var/lib/openvswitch/conf.db
schema=/usr/share/openvswitch/vswitch.ovsschema
if [[ ! -e $database ]]; then
  ovsdb-tool create "$database" "$schema"
elif [[ $(ovsdb-tool needs-conversion "$database" "$schema") == yes ]]; then
  ovsdb-tool convert "$database" "$schema"
fi

exec ovsdb-server "$database" -vconsole:info --remote=punix:/run/openvswitch/db.sock --unixctl=/run/openvswitch/ovsdb-server.ctl
