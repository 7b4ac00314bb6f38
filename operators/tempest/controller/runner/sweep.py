"""Delete what a run has made: whatever has its prefix in the name, or is in a project or domain that has."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from cloud import Cloud
from openstack import exceptions

PATIENCE_SECONDS = 240


class Leftovers(Exception):
    """Something could not be deleted, such as a network with a user's port on it."""


class Kind(NamedTuple):
    name: str
    find: Callable[[], Iterable[Any]]
    delete: Callable[[Any], object]
    # Most kinds are ours only by their project, since users may choose any name.
    by_name: bool = False


def resources(cloud: Cloud) -> Iterator[Kind]:
    """Each kind comes before those that it uses."""
    api = cloud.api
    if "octavia" in cloud.services:
        balancers = api.load_balancer
        yield Kind("load balancer", balancers.load_balancers, lambda b: balancers.delete_load_balancer(b, cascade=True))
    if "designate" in cloud.services:
        everyone = {"x-auth-all-projects": "true"}
        yield Kind(
            "zone",
            lambda: api.dns.zones(all_projects=True),
            lambda z: api.dns.delete(f"/zones/{z.id}", headers=everyone),
        )
    if "manila" in cloud.services:
        yield Kind(
            "share", lambda: api.shared_file_system.shares(all_projects=True), api.shared_file_system.delete_share
        )
    if "compute" in cloud.services:
        compute = api.compute

        def delete_aggregate(aggregate: Any) -> None:
            for host in aggregate.hosts:
                compute.remove_host_from_aggregate(aggregate, host)
            compute.delete_aggregate(aggregate)

        yield Kind("server", lambda: compute.servers(all_projects=True), compute.delete_server)
        yield Kind("aggregate", compute.aggregates, delete_aggregate, True)
        yield Kind("flavor", lambda: compute.flavors(is_public=None), compute.delete_flavor, True)
    if "volume" in cloud.services:
        storage = api.block_storage
        yield Kind("backup", lambda: storage.backups(all_projects=True), lambda b: storage.delete_backup(b, force=True))
        yield Kind("snapshot", lambda: storage.snapshots(all_projects=True), storage.delete_snapshot)
        yield Kind("volume", lambda: storage.volumes(all_projects=True), lambda v: storage.delete_volume(v, force=True))
        yield Kind("volume type", lambda: storage.types(is_public="None"), storage.delete_type, True)
    if "image" in cloud.services:
        yield Kind("image", lambda: api.image.images(visibility="all"), api.image.delete_image, True)
    if "network" in cloud.services:
        network = api.network

        def delete_router(router: Any) -> None:
            network.update_router(router, routes=[])
            for port in network.ports(device_id=router.id, device_owner="network:router_interface"):
                network.remove_interface_from_router(router, port_id=port.id)
            network.delete_router(router)

        def delete_network(found: Any) -> None:
            for port in network.ports(network_id=found.id):
                if not port.device_owner.startswith("network:") and port.project_id == found.project_id:
                    network.delete_port(port)
            network.delete_network(found)

        yield Kind("floating IP", network.ips, network.delete_ip)
        yield Kind("router", network.routers, delete_router)
        yield Kind("network", network.networks, delete_network, True)
        yield Kind("subnet pool", network.subnet_pools, network.delete_subnet_pool)
        yield Kind("security group", network.security_groups, network.delete_security_group)


def identities(cloud: Cloud) -> Iterator[Kind]:
    identity = cloud.api.identity

    def delete_domain(domain: Any) -> None:
        identity.delete_domain(identity.update_domain(domain, is_enabled=False))

    yield Kind("user", identity.users, identity.delete_user, True)
    yield Kind("group", identity.groups, identity.delete_group, True)
    yield Kind("role", identity.roles, identity.delete_role, True)
    yield Kind("project", identity.projects, identity.delete_project, True)
    yield Kind("domain", identity.domains, delete_domain, True)


def sweep(cloud: Cloud) -> None:
    prefix = cloud.prefix + "-"
    identity = cloud.api.identity
    domains = {domain.id for domain in identity.domains() if domain.name.startswith(prefix)}
    projects = {each.id for each in identity.projects() if each.domain_id in domains or each.name.startswith(prefix)}
    owners = projects | {cloud.api.current_project_id}

    def is_ours(kind: Kind, item: Any) -> bool:
        owner = getattr(item, "project_id", None) or getattr(item, "owner", None)
        named = kind.by_name and (item.name or "").startswith(prefix)
        in_domain = kind.name == "user" and item.domain_id in domains
        return owner in projects or in_domain or (named and (owner is None or owner in owners))

    def delete_round(kinds: list[Kind]) -> list[str]:
        seen = []
        for kind in kinds:
            for item in [item for item in kind.find() if is_ours(kind, item)]:
                seen.append(f"{kind.name} {item.name or item.id}")
                try:
                    kind.delete(item)
                except exceptions.HttpException as error:
                    seen[-1] += f" ({error.details})"
        return seen

    # Much is deleted in the background. Projects and domains go last, since they tell what is ours.
    deadline = time.monotonic() + PATIENCE_SECONDS
    for kinds in (list(resources(cloud)), list(identities(cloud))):
        while left := delete_round(kinds):
            if time.monotonic() > deadline:
                delete_round([kind for kind in identities(cloud) if kind.name == "user"])  # Some are administrators.
                raise Leftovers(f"{len(left)} resources of a run are left, among them the {left[0]}")
            print("deleting:", ", ".join(left))
            time.sleep(2)
