"""Writes the options that a service's image knows, as lib-common/osloconf reads them.

Usage: list_options.py SERVICE OUTPUT OTHER_SERVICE...
"""

import json
import sys
from importlib import metadata
from typing import Any
from unittest import mock

from keystoneauth1 import loading
from oslo_config import cfg, generator

Options = dict[str, dict[str, Any]]

TYPES = {
    "boolean value": "boolean",
    "integer value": "integer",
    "port value": "integer",
    "floating point value": "number",
}

# For each service, how the sections start whose options also apply in a section that the user names.
TEMPLATES = {
    "barbican": ("secretstore",),
    "cinder": ("backend_defaults",),
    "designate": ("handler:",),
    "glance": ("glance.store.", "file", "cinder"),
    "keystone": ("federation",),
    "manila": ("DEFAULT",),
    "neutron": ("privsep",),
    "nova": ("privsep", "devices"),
}

# Services register these as they start, and list them for no generator.
UNLISTED: dict[str, dict[str, list[str]]] = {
    "barbican": {"*": ["secret_store_plugin", "crypto_plugin", "global_default"]},
    "cyborg": {"cyborg_sys_admin": ["helper_command"]},
    "magnum": {"cinder_client": ["ca_file", "cert_file", "key_file", "insecure"]},
    "nova": {"*": ["device_addresses", "mdev_class", "max_instances"]},
}

# In the same way, they give these sections keystoneauth's options.
CLIENTS = {
    "aodh": ("service_credentials",),
    "ceilometer": ("service_credentials",),
    "cinder": ("service_user",),
    "cloudkitty": ("fetcher_keystone",),
    "magnum": ("keystone_auth",),
    "masakari": ("api",),
    "octavia": ("neutron", "service_auth"),
    "vitrage": ("service_credentials",),
    "zaqar": ("trustee",),
}


def load(entry: metadata.EntryPoint) -> None:
    """Stands in for the libraries of drivers that the image lacks, since one entry point imports them all."""
    while True:
        try:
            entry.load()()
            return
        except ModuleNotFoundError as error:
            if error.name is None or error.name in sys.modules:
                raise
            sys.modules[error.name] = mock.MagicMock(__path__=[], __spec__=None)


def namespaces(others: list[str]) -> list[str]:
    """Leaves out what belongs to another service or to tests, and Magnum's entry point for a module that is gone."""
    found = set()
    for entry in metadata.entry_points(group="oslo.config.opts"):
        if entry.module.split(".")[0] not in others and "tests" not in entry.module and entry.module != "magnum.opts":
            load(entry)
            found.add(entry.name)
    return sorted(found)


def describe(option: dict[str, Any]) -> dict[str, Any]:
    facts = {
        "type": TYPES.get(option["type"]),
        "min": option.get("min"),
        "max": option.get("max"),
        "choices": sorted(str(choice[0] or "") for choice in option.get("choices") or []) or None,
        "secret": option["secret"] or None,
        "deprecated": option["deprecated_for_removal"] or None,
    }
    if facts["type"]:
        facts["choices"] = None
    return {key: value for key, value in facts.items() if value is not None}


def section_name(group: str) -> str:
    return "DEFAULT" if group.upper() == "DEFAULT" else group.lower()


def generate(others: list[str], scratch: str) -> dict[str, Options]:
    # Masakari and its monitors define some of the same options, and one of Blazar's has a function in it.
    with mock.patch.object(cfg, "_is_opt_registered", lambda known, option: option.dest in known):
        arguments = ["--format=json", f"--output-file={scratch}", *(f"--namespace={n}" for n in namespaces(others))]
    with mock.patch.object(json.JSONEncoder, "default", lambda _, value: str(value)):
        generator.main(arguments)
    with open(scratch) as file:
        groups = json.load(file)["options"]
    sections = {section_name(name): {o["dest"]: describe(o) for o in group["opts"]} for name, group in groups.items()}
    for name, group in sorted(groups.items()):
        for option in group["opts"]:
            for old in option["deprecated_opts"]:
                renamed = describe(option) | {"renamed": f"{section_name(name)}.{option['dest']}"}
                old_name = (old["name"] or option["dest"]).replace("-", "_")
                sections.setdefault(section_name(old["group"] or name), {}).setdefault(old_name, renamed)
    return sections


def login_options() -> Options:
    """Those of every keystoneauth plugin, which a section takes if it has auth_type."""
    loaders = loading.get_available_plugin_loaders().values()
    options = [option for loader in loaders for option in loader.get_options()]
    return {option.dest: {"secret": True} if option.secret else {} for option in options}


def client_options() -> Options:
    options = loading.get_auth_common_conf_options() + loading.get_session_conf_options()
    return {option.dest: {} for option in options + loading.get_adapter_conf_options(include_deprecated=False)}


def main(service: str, output: str, *others: str) -> None:
    sections = generate(list(others), output)
    named: Options = {}
    for name, options in sorted(sections.items()):
        if name.startswith(TEMPLATES.get(service, ())):
            named |= options
    sections |= {"*": named, "*login": login_options()}
    for name, unlisted in UNLISTED.get(service, {}).items():
        sections[name] = {option: {} for option in unlisted} | sections.get(name, {})
    for name in CLIENTS.get(service, ()):
        sections[name] = client_options() | sections.get(name, {})

    blocks = []
    for name, options in sorted(sections.items()):
        lines = [f"{json.dumps(key)}:{json.dumps(options[key], separators=(',', ':'))}" for key in sorted(options)]
        if lines:
            blocks.append(f"{json.dumps(name)}:{{\n " + ",\n ".join(lines) + "}")
    with open(output, "w") as file:
        file.write("{" + ",\n".join(blocks) + "}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
