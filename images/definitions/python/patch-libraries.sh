#!/bin/bash
# Mends libraries that mangle passwords, skip the checks of TLS, or fail or delay calls that are sound.
set -euo pipefail
cd /usr/lib/python3/dist-packages

# patch FILE MARK COUNT SCRIPT... edits a file, which must then hold the mark on that many lines.
patch() {
	local file=$1 mark=$2 count=$3
	shift 3
	sed -i -E "${@/#/--expression=}" "$file"
	if [[ $(grep -c "$mark" "$file") != "$count" ]]; then
		echo "$file has changed: check whether it still needs this" >&2
		exit 1
	fi
}

# oslo.messaging 16.1 unescapes the transport URL and builds another for kombu, in which it leaves
# a slash in the login, and the whole virtual host, unescaped.
patch oslo_messaging/_drivers/impl_rabbit.py "safe=''" 3 \
	"s/parse\.quote\((host\.\w+ or default_\w+)\)/parse.quote(\1, safe='')/" \
	"s/^( +)url\.virtual_host or ''\)$/\1parse.quote(url.virtual_host or '', safe=''))/"

# From 3.14, Python under Eventlet names the process after its threads. A space in that name makes oslo.messaging
# misread the process's start time, and give two connections one reply queue.
python3 -c 'import sys; sys.exit(sys.version_info >= (3, 14))' || patch oslo_messaging/_drivers/amqpdriver.py rpartition 1 \
	"s/f\.read\(\)\.split\(\)\[21\]/f.read().rpartition(')')[2].split()[19]/"

# oslo.messaging looks for a reply twice a second, so no call takes less than half a second. It cannot block under Eventlet.
! grep -qF 'time.sleep(0.5)' oslo_messaging/_drivers/amqpdriver.py || patch oslo_messaging/_drivers/amqpdriver.py 'watch.elapsed() / 4' 1 \
	'/watch = timeutils\.StopWatch\(duration=timeout\)/,/MessagingTimeout\(/ s|time\.sleep\(0\.5\)|time.sleep(min(0.005 + watch.elapsed() / 4, 0.5))|'

# tooz takes the password of a URL as it stands, without unescaping it.
patch tooz/drivers/redis.py unquote 2 \
	's/= parsed_url\.password$/= unquote(parsed_url.password)/' \
	's/^import threading$/&\nfrom urllib.parse import unquote/'

# Before 1.2, PyMySQL goes on in plain text if the server, or someone in between, says that it has no TLS.
grep -q _ssl_required pymysql/connections.py || patch pymysql/connections.py 'if self.ssl:' 2 \
	's/if self\.ssl and self\.server_capabilities & CLIENT\.SSL:/if self.ssl:/'

# Eventlet's stand-in for ssl.wrap_socket, with which Nova reaches guests' consoles, verifies no certificate.
patch eventlet/green/ssl.py 'verify_mode = cert_reqs' 1 \
	's/context\.options \|= cert_reqs/context.verify_mode = cert_reqs/'

# Python leaves a broken connection's error in OpenSSL's queue, and the thread's next TLS call fails with it, on any
# connection: a broker that stops then breaks a query. https://github.com/python/cpython/issues/148594
ssl=$(python3 -c 'import ssl; print(ssl.__file__)')
patch "$ssl" _clear_errors 10 \
	's/^import os$/&\nfrom ctypes import PyDLL as _PyDLL\n_clear_errors = _PyDLL("libcrypto.so.3").ERR_clear_error/' \
	's/^( +)(return |v = )?self\._sslobj\.(read|write|do_handshake)\(/\1_clear_errors()\n&/'
python3 -m py_compile "$ssl"
rm "$0"
