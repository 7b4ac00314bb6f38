"""Horizon's own settings, under those in settings.json beside this file."""

import importlib
import json
import logging
import os
import ssl
import sys
import types
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
STOCK = "openstack_dashboard.settings"


def cache(servers: list[str], prefix: str, tls: dict[str, Any]) -> dict[str, Any]:
    # A server that is gone then ends its users' sessions, and fails no page.
    options: dict[str, Any] = {"use_pooling": True, "ignore_exc": True, "connect_timeout": 2, "timeout": 5}
    if tls.get("tls_enabled"):
        options["tls_context"] = ssl.create_default_context(cafile=tls["tls_cafile"])
        if "tls_certfile" in tls:
            options["tls_context"].load_cert_chain(tls["tls_certfile"], tls["tls_keyfile"])
    backend = "django.core.cache.backends.memcached.PyMemcacheCache"
    return {"default": {"BACKEND": backend, "LOCATION": servers, "KEY_PREFIX": prefix, "OPTIONS": options}}


def load() -> dict[str, Any]:
    given = json.loads((HERE / "settings.json").read_bytes())
    values = {"CACHES": cache(**given["cache"]), **given["settings"]}
    # Horizon derives further settings from this module, and its plug-ins then set theirs.
    local = sys.modules["local.local_settings"] = types.ModuleType("local_settings")
    vars(local).update(values)
    # Plug-ins ask Django for the settings while those load, and must then get the ones so far.
    os.environ["DJANGO_SETTINGS_MODULE"] = STOCK
    stock = vars(importlib.import_module(STOCK))
    settings = {name: value for name, value in stock.items() if name.isupper()}
    if (policy := HERE / "policy.yaml").exists():
        settings["POLICY_FILES"] = dict.fromkeys(settings["POLICY_FILES"], str(policy))
    return settings


logging.basicConfig(level=logging.WARNING)
globals().update(load())
