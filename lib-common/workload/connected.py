"""Readiness check: succeed if a process of this container holds a TCP connection to one of the given ports."""

import glob
import os
import sys

ESTABLISHED = "01"


def own_sockets() -> set[str]:
    # A pod on the host's network sees every process's connections, so match them to our descriptors.
    targets = set()
    for descriptor in glob.glob("/proc/[0-9]*/fd/*"):
        try:
            targets.add(os.readlink(descriptor))
        except OSError:
            continue
    return targets


def connected_ports() -> set[int]:
    sockets = own_sockets()
    ports = set()
    for table in glob.glob("/proc/net/tcp*"):
        with open(table, encoding="ascii") as lines:
            for fields in map(str.split, lines):
                if fields[3] == ESTABLISHED and f"socket:[{fields[9]}]" in sockets:
                    ports.add(int(fields[2].rpartition(":")[2], 16))
    return ports


if __name__ == "__main__" and connected_ports().isdisjoint(map(int, sys.argv[1:])):
    sys.exit("no connection to port " + " or ".join(sys.argv[1:]))
