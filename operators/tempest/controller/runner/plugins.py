"""The part of tempest.conf for the services beyond the core."""

from cloud import CA, Cloud

Sections = dict[str, dict[str, object]]
PLUGINS = ("heat", "barbican", "designate", "octavia", "manila", "ironic", "magnum")


def heat(cloud: Cloud, core: Sections) -> Sections:
    """This plug-in makes no users of its own."""
    auth = core["auth"]
    login = {name: auth["admin_" + name] for name in ("username", "password", "project_name")}
    options = {**login, **{"admin_" + name: value for name, value in login.items()}}
    options |= dict.fromkeys(["user_domain_name", "project_domain_name"], auth["admin_domain_name"])
    options |= {"auth_url": cloud.auth_url, "auth_version": 3, "region": cloud.region, "endpoint_type": "internal"}
    return {"heat_plugin": options | ({"ca_file": CA} if CA.exists() else {})}


def manila(cloud: Cloud) -> Sections:
    api = cloud.api.shared_file_system
    pools = [pool["capabilities"] for pool in api.get("/scheduler-stats/pools/detail").json()["pools"]]
    protocols = sorted({name.lower() for pool in pools for name in pool["storage_protocol"].split("_")})
    return {
        "share": {
            "catalog_type": "sharev2",
            "endpoint_type": "internal",
            "max_api_microversion": ".".join(map(str, api.get_endpoint_data().max_microversion)),
            "enable_protocols": ",".join(protocols),
            "capability_storage_protocol": pools[0]["storage_protocol"] if pools else "",
            "multitenancy_enabled": any(pool["driver_handles_share_servers"] for pool in pools),
        }
    }


def ironic(cloud: Cloud, core: Sections) -> Sections:
    """Only a login to the whole system may list the drivers."""
    auth = core["auth"]
    login = {name: auth["admin_" + name] for name in ("username", "password")}
    login |= {"user_domain_name": auth["admin_domain_name"], "auth_url": cloud.auth_url, "system_scope": "all"}
    drivers = sorted(driver.name for driver in cloud.connect("v3password", login).baremetal.drivers())
    first = drivers[0] if drivers else ""  # Without a conductor, only Ironic's own tests should fail.
    return {
        "baremetal": {"endpoint_type": "internal", "enabled_hardware_types": ",".join(drivers), "driver": first},
        "enforce_scope": {"ironic": True},
    }


def add_plugins(cloud: Cloud, core: Sections) -> None:
    parts: list[Sections] = [
        {"service_available": {name: name in cloud.services for name in PLUGINS}},
        {"service_available": {"load_balancer": "octavia" in cloud.services}},
        {
            "object-storage": {"endpoint_type": "internal", "operator_role": "member"},
            "key_manager": {"region": cloud.region},
            "dns": {"endpoint_type": "internal"},
            "dns_feature_enabled": {"enforce_new_defaults": True},
            "load_balancer": {"endpoint_type": "internal", "provider": "ovn", "test_with_ipv6": False},
            "enforce_scope": {"barbican": True, "designate": True, "octavia": True},
        },
    ]
    if cloud.dashboard:
        parts.append({"dashboard": {"dashboard_url": cloud.dashboard + "/"}})
    if "heat" in cloud.services:
        parts.append(heat(cloud, core))
    if "octavia" in cloud.services:
        providers = ",".join(f"{each.name}:{each.description}" for each in cloud.api.load_balancer.providers())
        parts.append({"load_balancer": {"enabled_provider_drivers": providers}})
    if "manila" in cloud.services:
        parts.append(manila(cloud))
    if "ironic" in cloud.services:
        parts.append(ironic(cloud, core))
    for part in parts:
        for section, options in part.items():
            core.setdefault(section, {}).update(options)
