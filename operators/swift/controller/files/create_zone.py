"""Creates the gateway's zone, with a namespace of one pool in place of each of its pools. Arguments: USER ZONE POOL."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

KINDS = ("realm", "zonegroup", "zone")


def in_pool(value: Any, prefix: str, pool: str) -> Any:
    if isinstance(value, dict):
        return {key: in_pool(item, prefix, pool) for key, item in value.items()}
    if isinstance(value, list):
        return [in_pool(item, prefix, pool) for item in value]
    if isinstance(value, str) and value.startswith(prefix):
        return f"{pool}:{value.removeprefix(prefix).replace(':', '.')}"
    return value


def main(user: str, zone: str, pool: str) -> None:
    def admin(*arguments: str) -> Any:
        return json.loads(subprocess.check_output(["radosgw-admin", "--id", user, *arguments]))

    names = [f"--rgw-{kind}={zone}" for kind in KINDS]
    for kind in KINDS:
        if zone not in admin(kind, "list")[kind + "s"]:
            admin(kind, "create", *names, "--master", "--default")
    settings = admin("zone", "get")
    if (wanted := in_pool(settings, zone + ".rgw.", pool)) != settings:
        Path("/tmp/zone.json").write_text(json.dumps(wanted), encoding="utf-8")
        admin("zone", "set", "--infile=/tmp/zone.json")
    if not admin("period", "get")["master_zone"]:
        admin("period", "update", "--commit")


if __name__ == "__main__":
    main(*sys.argv[1:])
