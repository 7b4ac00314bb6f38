"""The cloud under test, and the resources that a run makes in it for itself."""

import secrets
from pathlib import Path
from typing import Any

import openstack
from keystoneauth1 import exceptions

GUEST = Path("/usr/share/tempest/guest.raw")
CA = Path(__file__).with_name("ca.crt")
# Tempest's name for each service, and its type in the catalog.
SERVICE_TYPES = {
    "identity": "identity",
    "image": "image",
    "compute": "compute",
    "network": "network",
    "volume": "block-storage",
    "object_storage": "object-store",
    "heat": "orchestration",
    "barbican": "key-manager",
    "designate": "dns",
    "octavia": "load-balancer",
    "manila": "sharev2",
    "ironic": "baremetal",
    "magnum": "container-infra",
}


class Cloud:
    def __init__(self, login: dict[str, str], region: str, prefix: str, dashboard: str) -> None:
        self.auth_url, self.region, self.prefix, self.dashboard = login["auth_url"], region, prefix, dashboard
        auth: dict[str, object] = {option: value for option, value in login.items() if option != "auth_type"}
        self.api = self.connect(login["auth_type"], auth)
        self.api.authorize()
        self.services = {name for name, kind in SERVICE_TYPES.items() if self.has(kind)}
        if dashboard:
            self.services.add("dashboard")

    def connect(self, auth_type: str, auth: dict[str, object]) -> Any:
        return openstack.connection.Connection(
            auth_type=auth_type,
            auth=auth,
            region_name=self.region,
            interface="internal",
            api_timeout=120,
            cacert=str(CA) if CA.exists() else None,
        )

    def has(self, service_type: str) -> bool:
        try:
            self.api.session.auth.get_access(self.api.session).service_catalog.url_for(
                service_type=service_type, interface="internal", region_name=self.region or None
            )
        except exceptions.CatalogException:
            return False
        return True

    def name(self, suffix: str) -> str:
        """What an earlier run could not delete must not be in the way."""
        return f"{self.prefix}-{suffix}-{secrets.token_hex(3)}"

    def create_domain(self) -> Any:
        """Tempest gives its own projects no prefix of ours, so their domain has to tell them from other people's."""
        return self.api.identity.create_domain(name=self.name("domain"))

    def create_admin(self, domain: Any) -> tuple[str, str]:
        """Return the name of a new user and its project, and its password. Tempest takes no other kind of login."""
        identity, name, password = self.api.identity, self.name("admin"), secrets.token_urlsafe() + "aA1!"
        project = identity.create_project(name=name, domain_id=domain.id)
        user = identity.create_user(name=name, password=password, domain_id=domain.id)
        role = identity.find_role("admin", ignore_missing=False)
        identity.assign_project_role_to_user(project, user, role)
        identity.assign_system_role_to_user(user, role, "all")
        return name, password

    def create_image(self, suffix: str) -> Any:
        image = self.api.image.create_image(
            self.name(suffix),
            data=GUEST.read_bytes(),
            disk_format="raw",
            container_format="bare",
            visibility="public",
            allow_duplicates=True,
            meta={"hw_machine_type": "pc"},  # The guest knows no other.
        )
        return image.id

    def create_flavor(self, suffix: str, ram: int) -> Any:
        return self.api.compute.create_flavor(name=self.name(suffix), ram=ram, vcpus=1, disk=1).id

    def external_network(self) -> Any:
        """Return the cloud's own, or else a new one that leads nowhere."""
        network = self.api.network
        for found in network.networks(is_router_external=True):
            if found.subnet_ids:
                return found
        created = network.create_network(name=self.name("external"), is_router_external=True)
        network.create_subnet(network_id=created.id, cidr="203.0.113.0/24", ip_version=4, is_dhcp_enabled=False)
        return created
