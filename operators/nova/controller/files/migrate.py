"""Migrate Nova's databases and map its cells.

Arguments: all CONFIG_FILE CELL0_DATABASE FIRST_CELL DROPPED_CELL..., or: cell CONFIG_FILE CELL_FILE CELL,
or: online CONFIG_FILE.
One process does what would take five runs of nova-manage, and it can be repeated.
"""

import os
import subprocess
import sys
import uuid
from collections.abc import Callable
from typing import Any
from urllib.parse import urlparse

import nova.monkey_patch  # noqa: F401 - must come before the rest of Nova
from nova import conf, config, context, objects
from nova.db import migration
from oslo_log import log


def transport_template(path: str) -> str:
    """Let each service fill the login in from its own file: no password is stored, and a new one needs no mapping.

    With several broker nodes, {password} takes in all nodes but the last, so this gives back the whole list.
    """
    is_ipv6 = ":" in (urlparse(conf.CONF.transport_url).hostname or "")
    return "{scheme}://{username}:{password}@" + ("[{hostname}]" if is_ipv6 else "{hostname}") + ":{port}" + path


def map_cell(name: str, database: str, transport: str, cell_uuid: str) -> None:
    admin = context.get_admin_context()
    known = list(objects.CellMappingList.get_all(admin))
    matches = [cell for cell in known if cell.name == name or cell.database_connection == database]
    if len(matches) > 1:
        sys.exit(f"the cells {matches[0].name} and {matches[1].name} would swap databases: keep spec.cells in order")
    cell = matches[0] if matches else objects.CellMapping(admin, uuid=cell_uuid)
    cell.name, cell.database_connection, cell.transport_url = name, database, transport
    if matches:
        cell.save()
    else:
        cell.create()


def start(*config_files: str) -> None:
    config.parse_args(["nova-manage"], default_config_files=config_files)
    log.setup(conf.CONF, "nova")
    objects.register_all()


def migrate_cell(config_file: str, cell_file: str, name: str) -> None:
    start(config_file, cell_file)
    admin = context.get_admin_context()
    for cell in objects.CellMappingList.get_all(admin):
        moves = urlparse(cell.database_connection).path != urlparse(conf.CONF.database.connection).path
        if cell.name == name and moves and objects.HostMappingList.get_by_cell_id(admin, cell.id):
            sys.exit(f"the cell {name} has hosts, so its database cannot change")
    migration.db_sync()
    vhost = urlparse(conf.CONF.transport_url).path
    map_cell(name, conf.CONF.database.connection, transport_template(vhost), str(uuid.uuid4()))


def drop_cell(admin: Any, cell: Any) -> None:
    """The operator has seen that it has no host, and only servers that are deleted. Its database stays."""
    for server in objects.InstanceMappingList.get_by_cell_id(admin, cell.id):
        if not server.queued_for_delete:
            sys.exit(f"the cell {cell.name} still has the server {server.instance_uuid}")
        server.destroy()
    cell.destroy()


def migrate_all(config_file: str, cell0_database: str, cell_name: str, *dropped: str) -> None:
    start(config_file)
    migration.db_sync(database="api")
    cell0_url = urlparse(conf.CONF.database.connection)._replace(path="/" + cell0_database).geturl()
    map_cell("cell0", cell0_url, "none:///", objects.CellMapping.CELL0_UUID)
    admin = context.get_admin_context()
    with context.target_cell(admin, objects.CellMapping.get_by_uuid(admin, objects.CellMapping.CELL0_UUID)) as cell0:
        migration.db_sync(context=cell0)

    migration.db_sync()
    map_cell(cell_name, conf.CONF.database.connection, transport_template("/{path}"), str(uuid.uuid4()))
    for cell in objects.CellMappingList.get_all(admin):
        if cell.name in dropped:
            drop_cell(admin, cell)


def migrate_online(config_file: str) -> None:
    """nova-manage covers one cell's database in a run."""
    start(config_file)
    command = ["nova-manage", "--config-file", config_file, "db", "online_data_migrations"]
    for cell in objects.CellMappingList.get_all(context.get_admin_context()):
        environment = os.environ | {"OS_DATABASE__CONNECTION": cell.database_connection}
        if subprocess.run(command, env=environment, check=False).returncode:
            sys.exit(f"the data of the cell {cell.name} could not be migrated")


if __name__ == "__main__":
    modes: dict[str, Callable[..., None]] = {"all": migrate_all, "cell": migrate_cell, "online": migrate_online}
    modes[sys.argv[1]](*sys.argv[2:])
