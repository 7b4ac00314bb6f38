"""Derive tempest.conf from what the cloud says of itself."""

import os
from typing import Any

from cloud import CA, GUEST, Cloud
from downloads import QCOW2, RAW, url_of
from plugins import add_plugins

Sections = dict[str, dict[str, object]]


def microversions(proxy: Any) -> dict[str, object]:
    """No minimum is set, since Tempest would skip every test that was written for no microversion."""
    return {"max_microversion": ".".join(map(str, proxy.get_endpoint_data().max_microversion))}


def identity(cloud: Cloud) -> Sections:
    domain = cloud.create_domain()
    name, password = cloud.create_admin(domain)
    return {
        "DEFAULT": {"resource_name_prefix": cloud.prefix, "log_file": "tempest.log"},
        "oslo_concurrency": {"lock_path": os.getcwd()},
        "auth": {
            "admin_username": name,
            "admin_project_name": name,
            "admin_password": password,
            "admin_domain_name": domain.name,
            "default_credentials_domain_name": domain.name,
            "create_isolated_networks": "network" in cloud.services,
        },
        "identity": {
            "uri_v3": cloud.auth_url,
            "region": cloud.region,
            "v3_endpoint_type": "internal",
            "default_domain_id": domain.id,
            **({"ca_certificates_file": CA} if CA.exists() else {}),
        },
        "service_available": {
            "nova": "compute" in cloud.services,
            "glance": "image" in cloud.services,
            "neutron": "network" in cloud.services,
            "cinder": "volume" in cloud.services,
            "swift": "object_storage" in cloud.services,
            "horizon": "dashboard" in cloud.services,
        },
        "enforce_scope": dict.fromkeys(["keystone", "glance", "nova", "neutron", "placement"], True),
        # The guest has no SSH server, and a pod has no route to it.
        "validation": {"run_validation": False},
        "scenario": {"img_file": GUEST, "img_disk_format": "raw"},
    }


def image(cloud: Cloud) -> Sections:
    return {
        "image": {"http_image": url_of(RAW), "http_qcow2_image": url_of(QCOW2)},
        "compute": {"image_ref": cloud.create_image("image"), "image_ref_alt": cloud.create_image("image-alt")},
    }


def compute(cloud: Cloud) -> Sections:
    hosts = [service for service in cloud.api.compute.services(binary="nova-compute") if service.state == "up"]
    return {
        "compute": {
            "flavor_ref": cloud.create_flavor("flavor", 64),
            "flavor_ref_alt": cloud.create_flavor("flavor-alt", 128),
            "min_compute_nodes": len(hosts),
            **microversions(cloud.api.compute),
        },
        "placement": {"endpoint_type": "internal", **microversions(cloud.api.placement)},
        "compute-feature-enabled": {
            "vnc_console": True,
            "attach_encrypted_volume": cloud.has("key-manager"),
            # Nothing in the API tells whether hypervisors can reach each other.
            "cold_migration": False,
            "live_migration": False,
        },
    }


def network(cloud: Cloud) -> Sections:
    external = cloud.external_network()
    extensions = sorted(extension.alias for extension in cloud.api.network.extensions())
    # Neutron lists this one even where no administrator has chosen the network and the pool that it needs.
    if not (external.is_default and any(cloud.api.network.subnet_pools(is_default=True))):
        extensions = [alias for alias in extensions if alias != "auto-allocated-topology"]
    return {
        "network": {"public_network_id": external.id, "floating_network_name": external.name},
        "network-feature-enabled": {
            "api_extensions": ",".join(extensions),
            "port_security": "port-security" in extensions,
            "ipv6_subnet_attributes": True,
        },
    }


def volume(cloud: Cloud) -> Sections:
    api = cloud.api.block_storage
    pools = [pool["capabilities"] for pool in api.get("/scheduler-stats/get_pools?detail=true").json()["pools"]]
    backends = sorted({pool["volume_backend_name"] for pool in pools})
    backups = api.get("/os-services?binary=cinder-backup").json()["services"]
    driver = {option: pools[0][option] for option in ("storage_protocol", "vendor_name")} if pools else {}
    return {
        "volume": {"backend_names": ",".join(backends), **driver, **microversions(api)},
        "volume-feature-enabled": {
            "multi_backend": len(backends) > 1,
            "backup": any(service["state"] == "up" for service in backups),
            "extend_attached_volume": True,
        },
    }


def render(sections: Sections) -> str:
    text = ""
    for section, options in sections.items():
        text += f"[{section}]\n"
        for option, value in options.items():
            if not str(value).isprintable():
                raise ValueError(f"{section}.{option} would be {value!r}, which tempest.conf cannot hold")
            text += '{} = "{}"\n'.format(option, str(value).replace("$", r"\$"))
        text += "\n"
    return text


def derive(cloud: Cloud) -> str:
    """Create the run's user, images, flavors and network, and return the file that names them."""
    merged = identity(cloud)
    for name, part in {"image": image, "compute": compute, "network": network, "volume": volume}.items():
        if name in cloud.services:
            merged.setdefault(name, {})["endpoint_type"] = "internal"
            for section, options in part(cloud).items():
                merged.setdefault(section, {}).update(options)
    add_plugins(cloud, merged)
    return render(merged)
