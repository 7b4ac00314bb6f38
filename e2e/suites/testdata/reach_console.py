"""Open the first guest's console as Nova's proxy does. Arguments: HYPERVISOR_ADDRESS CA_FILE."""

import socket
import sys

import nova.monkey_patch  # noqa: F401 - must come before the rest of Nova
from nova import conf, exception
from nova.console.rfb.authvencrypt import RFBAuthSchemeVeNCrypt

conf.CONF(["--config-file", "/etc/c5c3/nova.conf"])
conf.CONF.set_override("vencrypt_ca_certs", sys.argv[2], "vnc")
guest = socket.create_connection((sys.argv[1], 5900))
guest.sendall(guest.recv(12))
guest.sendall(guest.recv(2)[1:])
try:
    RFBAuthSchemeVeNCrypt().security_handshake(guest)
    print("verified")
except exception.RFBAuthHandshakeFailed as error:
    print(error)
