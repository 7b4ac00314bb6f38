#!/bin/bash
# Joins the node to the amphorae's network for as long as it runs. Arguments: PORT_ID MAC ADDRESS/PREFIX MTU MARK_FILE.
set -euo pipefail
port=$1 mac=$2 address=$3 mtu=$4 mark=$5
link=o-hm0

trap 'rm -f "$mark"; ovs-vsctl --timeout=20 --if-exists del-port "$link"' EXIT
trap 'exit 0' TERM
ovs-vsctl --timeout=60 --may-exist add-port br-int "$link" -- set Interface "$link" type=internal \
	mac="\"$mac\"" mtu_request="$mtu" external-ids:iface-id="$port" external-ids:attached-mac="\"$mac\""

# A switch that restarts makes the interface anew, without its address.
while true; do
	if ip address replace "$address" dev "$link" && ip link set "$link" up; then
		touch "$mark"
	else
		rm -f "$mark"
	fi
	sleep 10 &
	wait $!
done
