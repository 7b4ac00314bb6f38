"""Runs before uWSGI is stopped, which would reset the connections that still wait for a worker. Argument: PORT."""

import glob
import sys
import time

LISTENING = "0A"
# Proxies go on sending requests for a moment.
PROXY_SECONDS = 5


def waiting(port: int) -> int:
    total = 0
    for table in glob.glob("/proc/net/tcp*"):
        with open(table, encoding="ascii") as lines:
            for fields in map(str.split, lines):
                if fields[3] == LISTENING and fields[1].endswith(f":{port:04X}"):
                    total += int(fields[4].partition(":")[2], 16)
    return total


if __name__ == "__main__":
    time.sleep(PROXY_SECONDS)
    while waiting(int(sys.argv[1])):
        time.sleep(0.2)
