"""Migrate Nova's three databases and map its cells. Arguments: CONFIG_FILE CELL0_DATABASE CELL_NAME.

One process does what would take five runs of nova-manage, and it can be repeated.
"""

import sys
import uuid
from urllib.parse import urlparse

import nova.monkey_patch  # noqa: F401 - must come before the rest of Nova
from nova import conf, config, context, objects
from nova.db import migration
from oslo_log import log


def transport_template() -> str:
    """Let each service fill the login in from its own file: no password is stored, and a new one needs no mapping.

    With several broker nodes, {password} takes in all nodes but the last, so this gives back the whole list.
    """
    is_ipv6 = ":" in (urlparse(conf.CONF.transport_url).hostname or "")
    return "{scheme}://{username}:{password}@" + ("[{hostname}]" if is_ipv6 else "{hostname}") + ":{port}/{path}"


def map_cell(name: str, database: str, transport: str, cell_uuid: str) -> None:
    admin = context.get_admin_context()
    known = list(objects.CellMappingList.get_all(admin))
    matches = [cell for cell in known if cell.name == name] or [c for c in known if c.database_connection == database]
    cell = matches[0] if matches else objects.CellMapping(admin, uuid=cell_uuid)
    cell.name, cell.database_connection, cell.transport_url = name, database, transport
    if matches:
        cell.save()
    else:
        cell.create()


def main(config_file: str, cell0_database: str, cell_name: str) -> None:
    config.parse_args(["nova-manage"], default_config_files=[config_file])
    log.setup(conf.CONF, "nova")
    objects.register_all()

    migration.db_sync(database="api")
    cell0_url = urlparse(conf.CONF.database.connection)._replace(path="/" + cell0_database).geturl()
    map_cell("cell0", cell0_url, "none:///", objects.CellMapping.CELL0_UUID)
    admin = context.get_admin_context()
    with context.target_cell(admin, objects.CellMapping.get_by_uuid(admin, objects.CellMapping.CELL0_UUID)) as cell0:
        migration.db_sync(context=cell0)

    migration.db_sync()
    map_cell(cell_name, conf.CONF.database.connection, transport_template(), str(uuid.uuid4()))


if __name__ == "__main__":
    main(*sys.argv[1:])
