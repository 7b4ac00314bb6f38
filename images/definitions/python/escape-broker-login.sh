#!/bin/bash
# oslo.messaging 16.1 unescapes the transport URL and builds another for kombu, in which it leaves
# a slash in the login, and the whole virtual host, unescaped.
set -euo pipefail

driver=/usr/lib/python3/dist-packages/oslo_messaging/_drivers/impl_rabbit.py
sed -i -E \
	-e "s/parse\.quote\((host\.\w+ or default_\w+)\)/parse.quote(\1, safe='')/" \
	-e "s/^( +)url\.virtual_host or ''\)$/\1parse.quote(url.virtual_host or '', safe=''))/" \
	"$driver"
if [[ $(grep -c "safe=''" "$driver") != 3 ]]; then
	echo "$driver has changed: check whether it still needs this" >&2
	exit 1
fi
rm "$0"
