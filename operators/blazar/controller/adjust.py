"""Gives Blazar's API a path that answers without a token."""

from typing import Any

# This import patches for Eventlet, which has to come before any client's.
from blazar.api import wsgi_app
from oslo_middleware import healthcheck


def api() -> Any:
    return healthcheck.Healthcheck(wsgi_app.init_app(), {})
