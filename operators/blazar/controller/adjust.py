"""Gives Blazar's API a path that answers without a token."""

from typing import Any


def api() -> Any:
    from blazar.api import wsgi_app
    from oslo_middleware import healthcheck

    return healthcheck.Healthcheck(wsgi_app.init_app(), {})
