"""Create the pools and the user in request.json beside this file. Arguments: CONFIG_FILE ADMIN_USER.

It can be repeated, and never takes a right or a key away.
"""

import errno
import json
import sys
from pathlib import Path
from typing import Any

import rados
import rbd
from ceph_client import REFUSED, Fault, connect


def ask(cluster: rados.Rados, prefix: str, data: str = "", **arguments: object) -> Any:
    """Run a monitor's command. What does not exist is None."""
    code, answer, text = cluster.mon_command(
        json.dumps({"prefix": prefix, "format": "json", **arguments}), data.encode()
    )
    if code not in (0, -errno.ENOENT):
        raise Fault(REFUSED, f"Ceph refuses `{prefix}` with {arguments}: {text or errno.errorcode.get(-code)}")
    return json.loads(answer or "{}") if code == 0 else None


def ensure_pool(cluster: rados.Rados, pool: str, application: str, replicas: int) -> None:
    if not cluster.pool_exists(pool):
        ask(cluster, "osd pool create", pool=pool)
    # Refused for a pool with another use, which is then left as it is.
    ask(cluster, "osd pool application enable", pool=pool, app=application)
    if replicas:
        ask(cluster, "osd pool set", pool=pool, var="size", val=str(replicas), yes_i_really_mean_it=True)
    cluster.wait_for_latest_osdmap()
    if application == "rbd":
        with cluster.open_ioctx(pool) as objects:
            rbd.RBD().pool_init(objects, False)


def provision(cluster: rados.Rados, request: dict[str, Any]) -> None:
    entity = "client." + request["user"]
    found = ask(cluster, "auth get", entity=entity)
    if found and found[0]["key"] != request["key"]:
        raise Fault(
            REFUSED, f"{entity} exists with another key: put that in Secret {request['keySecret']}, or set user"
        )
    for pool, application in request["pools"].items():
        ensure_pool(cluster, pool, application, request["replicas"])

    caps = dict(found[0]["caps"]) if found else {}
    on_pools = [f"profile rbd pool={pool}" for pool in request["pools"]]
    rights = {"mon": ["profile rbd"], "osd": on_pools, "mgr": on_pools + request["managerRights"]}
    for daemon, wanted in rights.items():
        have = [right.strip() for right in caps.get(daemon, "").split(",") if right.strip()]
        caps[daemon] = ", ".join(have + [right for right in wanted if right not in have])
    pairs = [text for pair in caps.items() for text in pair]
    if found:
        ask(cluster, "auth caps", entity=entity, caps=pairs)
    else:
        ask(cluster, "auth add", f"[{entity}]\nkey = {request['key']}\n", entity=entity, caps=pairs)


def main(config_file: str, admin: str) -> None:
    try:
        with connect(config_file, admin) as cluster:
            provision(cluster, json.loads(Path(__file__).with_name("request.json").read_bytes()))
    except Fault as fault:
        fault.end()


if __name__ == "__main__":
    main(*sys.argv[1:])
