"""Log in to a database with the service's own login file. Without a host, try a server here that offers no TLS."""

import socket
import struct
import sys
import threading

import pymysql


def connect(host: str, port: int) -> str:
    try:
        pymysql.connect(host=host, port=port, read_default_file="/etc/c5c3/database.cnf").close()
    except pymysql.Error as error:
        return str(error)
    return "connected"


def greet_without_tls(server: socket.socket, received: list[bytes]) -> None:
    protocol_41_and_secure_login = 0x8200
    greeting = b"\x0a11.8\0" + struct.pack("<I8sxHBHHB10x", 1, b"s" * 8, protocol_41_and_secure_login, 45, 2, 0, 21)
    greeting += b"s" * 12 + b"\0"
    client, _ = server.accept()
    with client:
        client.sendall(struct.pack("<I", len(greeting)) + greeting)
        received.append(client.recv(4096))


if len(sys.argv) > 1:
    print(connect(sys.argv[1], 3306))
else:
    listener = socket.create_server(("127.0.0.1", 0))
    packets: list[bytes] = []
    threading.Thread(target=greet_without_tls, args=(listener, packets)).start()
    connect(*listener.getsockname())
    print("a login was sent in plain text" if b"placement" in packets[0] else "no password was sent")
