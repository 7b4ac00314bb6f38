"""Has the monitors report a host under its name in Nova, and makes TaskFlow's tables, whose migrations Debian lacks."""

import os
import socket
from typing import Any


def create_tables(connection: Any) -> None:
    import sqlalchemy
    from taskflow.persistence.backends.sqlalchemy import tables

    schema = sqlalchemy.MetaData()
    tables.fetch(schema)
    schema.create_all(connection)


def adjust(program: str) -> None:
    if program == "masakari-manage":
        from taskflow.persistence.backends.sqlalchemy import migration

        migration.db_sync = create_tables
    else:
        socket.gethostname = lambda: os.environ["OS_DEFAULT__HOSTNAME"]
