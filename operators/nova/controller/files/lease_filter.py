"""Blazar's filter, which here also knows a host lease whose aggregate is no availability zone."""

from typing import Any

from blazarnova.scheduler.filters import blazar_filter
from oslo_config import cfg


class LeaseFilter(blazar_filter.BlazarFilter):  # type: ignore[misc]
    def fetch_blazar_pools(self, host_state: Any) -> list[Any]:
        owner = cfg.CONF["blazar:physical:host"].blazar_owner
        pools: list[Any] = super().fetch_blazar_pools(host_state)
        # Those with the key reservation are for leases of instances.
        leases = (a for a in host_state.aggregates if owner in a.metadata and "reservation" not in a.metadata)
        return pools + [lease for lease in leases if lease not in pools]
