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
    create = ReservationPool.create

    def create_within_zones(self: Any, name: str | None = None, az: str | None = None, metadata: Any = None) -> Any:
        aggregates = self.nova.aggregates.list()
        has_zones = any(a.availability_zone and self.config.blazar_owner not in a.metadata for a in aggregates)
        return create(self, name, None if has_zones else az, metadata)

    ReservationPool.create = create_within_zones
