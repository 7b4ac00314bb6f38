"""Run Neutron's maintenance worker with two more tasks. Arguments: the worker's own.

A new server waits for the news that its port is up, and ends in ERROR without it. That news is lost in two ways:
- Each API process handles a share of OVN's events, and keeps it for up to three minutes after it is gone.
- A process that has marked the port ACTIVE tells Nova later, from memory. It may stop first, or not reach Nova.
"""

import importlib
import importlib.metadata
import sys
from datetime import timedelta
from typing import Any

COMMAND = "neutron-ovn-maintenance-worker"
INTERVAL_SECONDS = 10
# Twice the time for which Nova waits by default.
RECENT = timedelta(minutes=10)
# In these Nova starts a guest, and waits for its ports.
WAITING_TASKS = {"spawning", "rebuild_spawning", "resize_finish", "resize_reverting"}

suspects: set[str] = set()
# Ports, with the time of their last change, for which no server waits.
settled: set[Any] = set()


def server_ports(status: str, *conditions: Any) -> list[Any]:
    from neutron.db.models_v2 import Port
    from neutron_lib import context
    from neutron_lib.db import api
    from neutron_lib.db.standard_attr import StandardAttribute

    with api.CONTEXT_READER.using(context.get_admin_context()) as session:
        query = session.query(Port.id, Port.device_id, StandardAttribute.updated_at).join(Port.standard_attr)
        return list(query.filter(Port.status == status, Port.device_owner.startswith("compute:"), *conditions))


def ovn_driver() -> Any:
    from neutron_lib.plugins import directory

    return directory.get_plugin().mechanism_manager.mech_drivers["ovn"].obj


def is_up(port_id: str) -> bool:
    from neutron.common.ovn import utils

    row = ovn_driver().nb_ovn.lookup("Logical_Switch_Port", port_id, default=None)
    return bool(row is not None and utils.is_lsp_up(row) and utils.is_lsp_enabled(row))


def report_missed_ports(self: Any) -> None:
    missed = {port.id for port in server_ports("DOWN") if is_up(port.id)}
    # One that is seen for the first time may be on its way, in either direction.
    for port_id in missed & suspects:
        ovn_driver().set_port_status_up(port_id)
    suspects.clear()
    suspects.update(missed)


def remind_nova(port: Any) -> None:
    from neutron.notifiers import nova
    from novaclient.exceptions import ClientException, NotFound

    notifier = nova.Notifier.get_instance()
    try:
        task = notifier._get_nova_client().servers.get(port.device_id).to_dict().get("OS-EXT-STS:task_state")
    except NotFound:
        task = None
    except ClientException as error:  # One cell that is down must not hold up the others' servers.
        nova.LOG.warning("Nova cannot say whether a server waits for port %s: %s", port.id, error)
        return
    if task in WAITING_TASKS:
        nova.LOG.info("Telling Nova again that port %s is up", port.id)
        event = {"server_uuid": port.device_id, "name": nova.VIF_PLUGGED, "status": "completed", "tag": port.id}
        notifier.send_events([event])
    else:
        settled.add(port)


def repeat_lost_events(self: Any) -> None:
    from neutron_lib.db.standard_attr import StandardAttribute
    from oslo_config import cfg
    from oslo_utils import timeutils, uuidutils

    if not cfg.CONF.notify_nova_on_port_status_changes:
        return
    now = timeutils.utcnow()
    changed = StandardAttribute.updated_at.between(now - RECENT, now - timedelta(seconds=INTERVAL_SECONDS))
    # A port's owner can write any text to device_id, and it becomes part of a URL.
    ports = {port for port in server_ports("ACTIVE", changed) if uuidutils.is_uuid_like(port.device_id)}
    settled.intersection_update(ports)
    for port in ports - settled:
        if is_up(port.id):
            remind_nova(port)


def main() -> None:
    (command,) = importlib.metadata.entry_points(group="console_scripts", name=COMMAND)
    run = command.load()  # It patches the standard library, so it comes first.
    maintenance = importlib.import_module("neutron.plugins.ml2.drivers.ovn.mech_driver.ovsdb.maintenance")
    for task in report_missed_ports, repeat_lost_events:
        periodic = maintenance.has_lock_periodic(spacing=INTERVAL_SECONDS)(task)
        setattr(maintenance.DBInconsistenciesPeriodics, task.__name__, periodic)
    sys.argv[0] = COMMAND
    sys.exit(run())


if __name__ == "__main__":
    main()
