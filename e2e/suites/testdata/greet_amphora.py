"""Has Octavia sign an amphora's certificate, greets a server that holds it, and prints who that server saw."""

import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from octavia.certificates.generator.local import LocalCertGenerator
from octavia.common import config
from oslo_config import cfg

config.init(["--config-file", "/etc/c5c3/amphora.ini", "--config-file", "/etc/c5c3/octavia.conf"])
signed = LocalCertGenerator.generate_cert_key_pair(cn="amphora", validity=3600)
Path("/tmp/amphora.pem").write_bytes(signed.certificate + signed.private_key)

amphora = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=cfg.CONF.controller_worker.client_ca)
amphora.load_cert_chain("/tmp/amphora.pem")
amphora.verify_mode = ssl.CERT_REQUIRED
worker = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
worker.load_verify_locations(cfg.CONF.haproxy_amphora.server_ca)
worker.load_cert_chain(cfg.CONF.haproxy_amphora.client_cert)

there, here = socket.socketpair()
with ThreadPoolExecutor() as pool:
    accepted = pool.submit(amphora.wrap_socket, there, server_side=True)
    with worker.wrap_socket(here, server_hostname="amphora"):
        print(accepted.result().getpeercert())
