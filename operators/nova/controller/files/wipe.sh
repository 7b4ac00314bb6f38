#!/usr/bin/env bash
# Removes a cloud's images, keys and logs from a node that goes back to its pool.
# The compute_id stays, since a database that still knows the node would refuse a new one.
set -euo pipefail
shopt -s nullglob dotglob

# A server whose start has failed has a disk, and nothing in libvirt.
guests=(/etc/libvirt/qemu/*.xml /run/libvirt/qemu/*.xml /var/lib/nova/instances/????????-????-*)
if ((${#guests[@]} > 0)); then
  echo "the node still has ${guests[0]}, and so stays with its cloud" >&2
  exit 1
fi

rm -rf /etc/libvirt/* /var/lib/libvirt/* /var/log/libvirt/* /var/lib/nova/instances
touch /tmp/wiped
exec sleep infinity
