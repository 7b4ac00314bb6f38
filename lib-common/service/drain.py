"""Runs before uWSGI is stopped, which would reset the connections that still wait for a worker. Argument: PORT."""

import glob
import signal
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


def loading() -> bool:
    """A worker is told to stop by one SIGHUP, which it ignores until it has loaded the application."""
    for path in glob.glob("/proc/[0-9]*/status"):
        try:
            with open(path, encoding="ascii", errors="replace") as lines:
                status = dict(line.split(":", 1) for line in lines)
        except OSError:
            continue
        if status["Name"].strip() == "uwsgi" and int(status["SigIgn"], 16) & 1 << (signal.SIGHUP - 1):
            return True
    return False


if __name__ == "__main__":
    time.sleep(PROXY_SECONDS)
    while loading() or waiting(int(sys.argv[1])):
        time.sleep(0.2)
