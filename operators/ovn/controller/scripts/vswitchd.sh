#!/usr/bin/env bash
# Chooses the datapath, and runs the switch.
set -euo pipefail

type=netdev
if [[ ${DATAPATH:?} != Userspace ]]; then
  if [[ -d /sys/module/openvswitch ]] || modprobe openvswitch; then
    type=system
  elif [[ $DATAPATH == Kernel ]]; then
    echo "this node's kernel has no openvswitch module: install it, or set spec.ovs.datapath to Userspace" >&2
    exit 1
  fi
fi

vsctl() { ovs-vsctl --retry --timeout=60 --no-wait "$@"; }
vsctl init
# Without segmentation offload the userspace datapath drops guests' TCP for its checksums. It is read only at start.
vsctl set Open_vSwitch . "external_ids:ovn-bridge-datapath-type=$type" \
  "other_config:userspace-tso-enable=$([[ $type == netdev ]] && echo true || echo false)"

# To make a new port promiscuous, the userspace datapath writes back the flags that it last saw.
# If libvirt has raised the link in between, that lowers it again, and the guest has no network.
raise_guests_links() {
  local link
  for link in $(vsctl --bare --columns=name find Interface admin_state=down 'external_ids:iface-id!=""'); do
    echo "raising the link $link, which is down"
    ip link set dev "$link" up
  done
}
if [[ $type == netdev ]]; then
  while sleep 5; do raise_guests_links || true; done &
fi

exec ovs-vswitchd -vconsole:info --unixctl=/run/openvswitch/ovs-vswitchd.ctl
