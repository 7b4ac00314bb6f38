#!/bin/sh
# udhcpc calls this with the event as its argument and the lease in the environment.
set -eu

[ "$1" = bound ] || exit 0

ip link set "${interface:?}" mtu "${mtu:-1500}"
ip address flush dev "$interface"
ip address add "${ip:?}/${mask:?}" dev "$interface"
[ -z "${router:-}" ] || ip route replace default via "${router%% *}"
echo "c5c3-guest: address $ip from DHCP" >/dev/console
