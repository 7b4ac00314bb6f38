#!/usr/bin/env bash
# Describes this chassis in the node's Open vSwitch database, and runs ovn-controller.
# Arguments: BRIDGE[:INTERFACE]... for the provider networks.
set -euo pipefail

vsctl() { ovs-vsctl --retry --timeout=120 "$@"; }
vsctl wait-until Open_vSwitch . 'external_ids:ovn-bridge-datapath-type!=""'
type=$(vsctl get Open_vSwitch . external_ids:ovn-bridge-datapath-type)

# An uplink that is no longer wanted goes first: beside its successor it would close a loop.
for port in $(vsctl --bare --columns=name find Port 'external_ids:c5c3-uplink!=""'); do
  uplink=$(vsctl port-to-br "$port"):$port
  [[ " $* " == *" $uplink "* ]] || vsctl del-port "$port"
done

for uplink in "$@"; do
  bridge=${uplink%%:*}
  vsctl --may-exist add-br "$bridge" -- set Bridge "$bridge" "datapath_type=$type"
  if [[ $uplink == *:* ]]; then
    ip link set dev "${uplink#*:}" up
    vsctl --may-exist add-port "$bridge" "${uplink#*:}" -- set Port "${uplink#*:}" external_ids:c5c3-uplink=true
  fi
done

# The node's name is the system ID, so the chassis stays the same whatever is wiped on the node.
vsctl set Open_vSwitch . \
  "external_ids:system-id=\"${NODE_NAME:?}\"" \
  "external_ids:hostname=\"$NODE_NAME\"" \
  "external_ids:ovn-remote=\"${SOUTHBOUND:?}\"" \
  "external_ids:ovn-remote-probe-interval=60000" \
  "external_ids:ovn-encap-type=geneve" \
  "external_ids:ovn-encap-ip=\"${NODE_IP:?}\"" \
  "external_ids:ovn-bridge-mappings=\"${BRIDGE_MAPPINGS-}\""

# The file GATEWAYS, if there is one, lists the nodes that may be gateways, and changes while the pod runs.
offer_as_gateway() {
  local options=${BRIDGE_MAPPINGS:+enable-chassis-as-gw}
  [[ -z ${GATEWAYS-} ]] || grep -qFx -- "$NODE_NAME" "$GATEWAYS" || options=
  vsctl --no-wait --no-syslog set Open_vSwitch . "external_ids:ovn-cms-options=\"$options\""
}
offer_as_gateway
if [[ -n ${GATEWAYS-} ]]; then
  while sleep 10; do offer_as_gateway || true; done &
fi

read -ra tls <<<"${TLS_FLAGS-}"
exec ovn-controller "${tls[@]}" -vconsole:info --unixctl=/tmp/ovn-controller.ctl unix:/run/openvswitch/db.sock
