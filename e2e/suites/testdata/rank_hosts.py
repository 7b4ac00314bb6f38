"""Rank four hosts twice as nova-scheduler does, and print both orders as JSON. Nova's own is a, b, c, d.

The arguments are the scheduler's own. With PATCHED set, Nova looks like a build that calls Cortex itself.
"""

import nova.cmd  # Prepares the process, as for every Nova command

# isort: split
import json
import os
import sys
import uuid
from typing import Any

import nova.conf
from nova import config, context, objects
from nova.scheduler import host_manager, weights
from oslo_config import cfg

CONF = nova.conf.CONF
CELL = str(uuid.uuid4())


def host(name: str, free_ram_mb: int) -> Any:
    state = host_manager.HostState(name, name + ".example", CELL)
    state.hypervisor_hostname, state.hypervisor_version = state.nodename, 1
    state.free_ram_mb, state.cpu_allocation_ratio, state.failed_builds = free_ram_mb, 1.0, 0
    return state


def request_spec() -> Any:
    cell = objects.CellMapping(uuid=CELL, database_connection="mysql://private", transport_url="rabbit://private")
    return objects.RequestSpec(
        context.RequestContext("the-user", "the-project", is_admin=False, auth_token="private"),
        instance_uuid=str(uuid.uuid4()),
        flavor=objects.Flavor(name="tiny", memory_mb=128, vcpus=1, extra_specs={}),
        image=objects.ImageMeta(direct_url="swift://private", properties=objects.ImageMetaProps()),
        requested_destination=objects.Destination(cell=cell, allow_cross_cell_move=False),
        instance_group=None,
        pci_requests=None,
    )


objects.register_all()
config.parse_args(sys.argv, configure_db=False, init_rpc=False)
if os.environ.get("PATCHED"):
    CONF.register_opt(cfg.StrOpt("external_scheduler_api_url"), group="filter_scheduler")
handler = weights.HostWeightHandler()
weighers = [weigher() for weigher in handler.get_matching_classes(CONF.filter_scheduler.weight_classes)]
hosts = [host("c", 2048), host("a", 8192), host("d", 1024), host("b", 4096)]
orders = [handler.get_weighed_objects(weighers, hosts, request_spec()) for _ in range(2)]
print(json.dumps(["".join(weighed.obj.host for weighed in order) for order in orders]))
