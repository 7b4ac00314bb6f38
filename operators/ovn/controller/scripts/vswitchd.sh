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

exec ovs-vswitchd -vconsole:info --unixctl=/run/openvswitch/ovs-vswitchd.ctl
