"""Gives Blazar's API a path that answers without a token, and lets it lease hosts that are in an availability zone.

Stock Blazar makes each lease a zone, and Nova allows a host only one.
"""

from typing import Any

# This import patches for Eventlet, which has to come before any client's.
from blazar.api import wsgi_app
from blazar.utils.openstack.nova import ReservationPool
from oslo_middleware import healthcheck


def api() -> Any:
    return healthcheck.Healthcheck(wsgi_app.init_app(), {})


def adjust(_program: str) -> None:
    add = ReservationPool.add_computehost

    def add_within_zones(self: Any, pool: Any, hosts: str | list[str], *arguments: Any, **keywords: Any) -> Any:
        lease, joining = self.get_aggregate_from_name_or_id(pool), {hosts} if isinstance(hosts, str) else set(hosts)
        zones = (other for other in self.nova.aggregates.list() if other.availability_zone and other.id != lease.id)
        if lease.availability_zone and any(joining.intersection(zone.hosts) for zone in zones):
            self.nova.aggregates.set_metadata(lease, {"availability_zone": None})
        return add(self, pool, hosts, *arguments, **keywords)

    ReservationPool.add_computehost = add_within_zones
