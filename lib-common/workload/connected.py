"""Readiness check: succeed if a process of this container holds a TCP connection to one of the given ports.

Without arguments, any port will do. It runs often in many pods, and importing glob would double its cost.
"""

import os
import sys

ESTABLISHED = "01"


def paths_in(directory: str) -> list[str]:
    try:
        return [f"{directory}/{name}" for name in os.listdir(directory)]
    except OSError:
        return []


def target_of(link: str) -> str:
    try:
        return os.readlink(link)
    except OSError:
        return ""


def own_sockets() -> set[str]:
    # A pod on the host's network sees every process's connections, so match them to our descriptors.
    # The pod's other containers may be visible too, and have other mounts.
    mounts = target_of("/proc/self/ns/mnt")
    own = (pid for pid in os.listdir("/proc") if pid.isdigit() and target_of(f"/proc/{pid}/ns/mnt") == mounts)
    return {target_of(descriptor) for pid in own for descriptor in paths_in(f"/proc/{pid}/fd")}


def connected_ports() -> set[int]:
    sockets = own_sockets()
    ports = set()
    for table in filter(os.path.exists, ("/proc/net/tcp", "/proc/net/tcp6")):
        with open(table, encoding="ascii") as lines:
            for fields in map(str.split, lines):
                if fields[3] == ESTABLISHED and f"socket:[{fields[9]}]" in sockets:
                    ports.add(int(fields[2].rpartition(":")[2], 16))
    return ports


def main(*wanted: str) -> None:
    ports = connected_ports()
    if not wanted and not ports:
        sys.exit("no connection")
    if wanted and ports.isdisjoint(map(int, wanted)):
        sys.exit("no connection to port " + " or ".join(wanted))


if __name__ == "__main__":
    main(*sys.argv[1:])
