"""Ask the metadata agent for a guest's metadata, as the proxy of its network does. Arguments: NETWORK_ID ADDRESS."""

import http.client
import socket
import sys

network, address = sys.argv[1:]
connection = http.client.HTTPConnection("agent")
connection.sock = socket.socket(socket.AF_UNIX)
connection.sock.settimeout(30)
connection.sock.connect("/tmp/metadata_proxy")
headers = {"X-OVN-Network-ID": network, "X-Forwarded-For": address}
connection.request("GET", "/openstack/latest/meta_data.json", headers=headers)
print(connection.getresponse().read().decode())
