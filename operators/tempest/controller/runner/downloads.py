"""The images that Glance's import tests download, served from the run's own pod."""

import functools
import os
import struct
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from cloud import GUEST

RAW, QCOW2 = GUEST.name, "empty.qcow2"


def url_of(name: str) -> str:
    address = os.environ["POD_IP"]
    return f"http://{f'[{address}]' if ':' in address else address}/{name}"


def empty_qcow2() -> bytes:
    """Four clusters: the header, the table of reference counts, the counts, and an L1 table that maps nothing."""
    bits = 16
    cluster = 1 << bits
    header = struct.pack(">4sIQIIQIIQQIIQ", b"QFI\xfb", 3, 0, 0, bits, cluster, 0, 1, 3 * cluster, cluster, 1, 0, 0)
    header += struct.pack(">24xII", 4, 104)  # No features, counts of 2**4 bits, and the header's length.
    parts = header, struct.pack(">Q", 2 * cluster), struct.pack(">4H", 1, 1, 1, 1), b""
    return b"".join(part.ljust(cluster, b"\0") for part in parts)


def serve(directory: Path) -> None:
    directory.mkdir()
    (directory / RAW).symlink_to(GUEST)
    (directory / QCOW2).write_bytes(empty_qcow2())
    handler = functools.partial(SimpleHTTPRequestHandler, directory=str(directory))
    threading.Thread(target=ThreadingHTTPServer(("", 80), handler).serve_forever, daemon=True).start()
