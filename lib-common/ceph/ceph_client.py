"""Keep checking that a Ceph login opens a pool or a file system. Arguments: CONFIG_FILE USER KIND NAME PORT.

The port is open while it does. Each new fault ends the process once, which puts its text in the pod's status.
After the restart the process waits for the fault to pass, so no back-off delays the good news.
"""

import errno
import json
import os
import signal
import socketserver
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import rados

UNREACHABLE, REFUSED, NO_POOL = 2, 3, 4
TIMEOUT = "15"
REPORTED = Path("/tmp/reported")


class Fault(Exception):
    def __init__(self, code: int, text: str) -> None:
        super().__init__(text)
        self.code = code

    def end(self) -> None:
        print(self, file=sys.stderr)
        Path("/dev/termination-log").write_text(str(self), encoding="utf-8")
        sys.exit(self.code)


@contextmanager
def connect(config_file: str, user: str) -> Iterator[rados.Rados]:
    timeouts = dict.fromkeys(["client_mount_timeout", "rados_mon_op_timeout", "rados_osd_op_timeout"], TIMEOUT)
    cluster = rados.Rados(conffile=config_file, rados_id=user, conf=timeouts)
    monitors = cluster.conf_get("mon_host")
    try:
        try:
            cluster.connect()
        except rados.Error as error:
            if error.errno in (errno.EACCES, errno.EPERM):
                raise Fault(REFUSED, f"Ceph at {monitors} refuses client.{user}: correct the user or its key") from None
            if error.errno == errno.ETIMEDOUT:
                raise Fault(UNREACHABLE, f"no Ceph monitor answers at {monitors}") from None
            raise Fault(UNREACHABLE, f"the Ceph monitors {monitors} cannot be resolved or reached: {error}") from None
        yield cluster
    finally:
        cluster.shutdown()


def check_filesystem(config_file: str, user: str, name: str) -> None:
    with connect(config_file, user) as cluster:
        code, _, text = cluster.mgr_command(json.dumps({"prefix": "fs subvolume ls", "vol_name": name}), b"")
    if code == -errno.ENOENT:
        raise Fault(NO_POOL, f"Ceph has no file system {name}: create it, or correct the name")
    if -code in (errno.EACCES, errno.EPERM):
        raise Fault(REFUSED, f"client.{user} may not manage the subvolumes of {name}: give it `mgr allow rw`")
    if code:
        raise Fault(UNREACHABLE, f"Ceph's manager does not list the subvolumes of {name}: {text or os.strerror(-code)}")


def check_pool(config_file: str, user: str, pool: str) -> None:
    with connect(config_file, user) as cluster:
        try:
            # Only an OSD can answer this, and only to a user with rights on the pool.
            with cluster.open_ioctx(pool) as objects, suppress(rados.ObjectNotFound):
                objects.stat("rbd_directory")
        except rados.ObjectNotFound:
            raise Fault(NO_POOL, f"Ceph has no pool {pool}: create it, or correct the name") from None
        except rados.Error as error:
            if error.errno in (errno.EACCES, errno.EPERM):
                raise Fault(
                    REFUSED, f"client.{user} may not use the pool {pool}: give it `profile rbd` there"
                ) from None
            raise Fault(UNREACHABLE, f"the OSDs of the pool {pool} do not answer: {error}") from None


class Signal(socketserver.TCPServer):
    allow_reuse_address = True


def main(config_file: str, user: str, kind: str, name: str, port: str) -> None:
    check = check_pool if kind == "pool" else check_filesystem
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    listener = None
    while True:
        try:
            check(config_file, user, name)
        except Fault as fault:
            if not REPORTED.exists() or REPORTED.read_text(encoding="utf-8") != str(fault):
                REPORTED.write_text(str(fault), encoding="utf-8")
                fault.end()
            time.sleep(5)
            continue
        REPORTED.unlink(missing_ok=True)
        if listener is None:
            listener = Signal(("", int(port)), socketserver.BaseRequestHandler)
            threading.Thread(target=listener.serve_forever, daemon=True).start()
        time.sleep(20)


if __name__ == "__main__":
    main(*sys.argv[1:])
