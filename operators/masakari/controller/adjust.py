"""Has the monitors report a host under its name in Nova. One of them takes the machine's own."""

import os
import socket


def adjust(_program: str) -> None:
    socket.gethostname = lambda: os.environ["OS_DEFAULT__HOSTNAME"]
