#!/usr/bin/env bash
# Stops a Raft member once its Service has dropped it. A leader that got a signal would not name a successor.
sleep 5
exec ovs-appctl --timeout=10 --target=/tmp/ovsdb-server.ctl exit
