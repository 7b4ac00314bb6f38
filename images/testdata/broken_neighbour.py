"""Prints what a write to a closed TLS connection raises, and then a read from an open one that has no data yet."""

import socket
import ssl
import threading


def anonymous_context(protocol: int) -> ssl.SSLContext:
    context = ssl.SSLContext(protocol)
    context.check_hostname = False
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    context.set_ciphers("AECDH:@SECLEVEL=0")
    return context


def connect() -> tuple[ssl.SSLSocket, ssl.SSLSocket]:
    far, near = socket.socketpair()
    server = anonymous_context(ssl.PROTOCOL_TLS_SERVER).wrap_socket(far, True, do_handshake_on_connect=False)
    handshake = threading.Thread(target=server.do_handshake)
    handshake.start()
    client = anonymous_context(ssl.PROTOCOL_TLS_CLIENT).wrap_socket(near)
    handshake.join()
    return server, client


closed, broken = connect()
silent, healthy = connect()
closed.close()
healthy.setblocking(False)
for call in (lambda: broken.send(b"x"), lambda: healthy.recv(1)):
    try:
        call()
    except OSError as error:
        print(type(error).__name__)
