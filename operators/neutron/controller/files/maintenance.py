"""Run Neutron's maintenance worker with one more task. Arguments: the worker's own.

Each API process handles a share of OVN's events, and keeps it for up to three minutes after it is gone.
A server whose port came up in that share would wait for the news in vain, and end in ERROR.
"""

import importlib
import importlib.metadata
import sys
from typing import Any

COMMAND = "neutron-ovn-maintenance-worker"
INTERVAL_SECONDS = 10

suspects: set[str] = set()


def idle_ports() -> list[str]:
    from neutron.db.models_v2 import Port
    from neutron_lib import context
    from neutron_lib.db import api

    with api.CONTEXT_READER.using(context.get_admin_context()) as session:
        query = session.query(Port.id).filter(Port.status == "DOWN", Port.device_owner.startswith("compute:"))
        return [port.id for port in query]


def report_missed_ports(self: Any) -> None:
    from neutron.common.ovn import utils
    from neutron_lib.plugins import directory

    driver = directory.get_plugin().mechanism_manager.mech_drivers["ovn"].obj
    missed = set()
    for port_id in idle_ports():
        row = driver.nb_ovn.lookup("Logical_Switch_Port", port_id, default=None)
        if row is not None and utils.is_lsp_up(row) and utils.is_lsp_enabled(row):
            missed.add(port_id)
    # One that is seen for the first time may be on its way, in either direction.
    for port_id in missed & suspects:
        driver.set_port_status_up(port_id)
    suspects.clear()
    suspects.update(missed)


def main() -> None:
    (command,) = importlib.metadata.entry_points(group="console_scripts", name=COMMAND)
    run = command.load()  # It patches the standard library, so it comes first.
    maintenance = importlib.import_module("neutron.plugins.ml2.drivers.ovn.mech_driver.ovsdb.maintenance")
    task = maintenance.has_lock_periodic(spacing=INTERVAL_SECONDS)(report_missed_ports)
    maintenance.DBInconsistenciesPeriodics.report_missed_ports = task
    sys.argv[0] = COMMAND
    sys.exit(run())


if __name__ == "__main__":
    main()
