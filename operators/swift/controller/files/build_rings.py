"""Builds or rebalances the rings in a Secret. Arguments: REQUEST_AS_JSON DIGEST."""

import base64
import gzip
import json
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from secret_client import patch_secret
from swift.common.ring import RingBuilder

WORK = Path("/tmp")


def rebalance(request: dict[str, Any], server: dict[str, Any], files: dict[str, bytes]) -> bool:
    """Replaces the ring's two files, and returns whether no more would move if time had passed."""
    builder_file, ring_file = WORK / f"{server['name']}.builder", WORK / f"{server['name']}.ring.gz"
    if builder_file.name in files:
        builder_file.write_bytes(gzip.decompress(base64.b64decode(files[builder_file.name])))
        builder = RingBuilder.load(str(builder_file))
    else:
        builder = RingBuilder(request["partPower"], request["copies"], request["minPartHours"])
    builder.set_replicas(request["copies"])
    builder.change_min_part_hours(request["minPartHours"])
    for number, host in enumerate(request["hosts"]):
        address = {"ip": host, "port": server["port"], "replication_ip": host, "replication_port": server["port"]}
        if number < len(builder.devs):
            builder.devs[number].update(address)  # A restore may have another name.
        else:
            builder.add_dev({"region": 1, "zone": number, "device": request["device"], "weight": 100, **address})

    builder.rebalance()
    builder.validate()
    builder.save(str(builder_file))
    builder.get_ring().save(str(ring_file))
    files[builder_file.name] = base64.b64encode(gzip.compress(builder_file.read_bytes()))
    files[ring_file.name] = base64.b64encode(ring_file.read_bytes())

    balance = builder.get_balance()
    builder.pretend_min_part_hours_passed()
    return bool(builder.rebalance()[1] > balance - 1)


def main(request_text: str, digest: str) -> None:
    request = json.loads(request_text)
    files, version = patch_secret(request["secret"], {})
    settled = [rebalance(request, server, files) for server in request["servers"]]
    state = {"request": digest, "pods": len(request["hosts"]), "partPower": request["partPower"]}
    state |= {"settled": all(settled), "rebalanced": datetime.now(UTC).isoformat()}
    patch_secret(request["secret"], files | {"state": json.dumps(state).encode()}, version)


if __name__ == "__main__":
    main(*sys.argv[1:])
