"""An oslo.cache proxy that keeps apart the keys of clouds that share a Memcached, and outlives a server's end.

Without it, one cloud's Keystone would take the other's tokens and users for its own.
"""

import logging
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from dogpile.cache.api import NO_VALUE
from dogpile.cache.proxy import ProxyBackend

LOG = logging.getLogger(__name__)
PREFIX = Path(__file__).with_suffix(".prefix").read_text(encoding="ascii")


def attempt(call: Callable[[], object], otherwise: object = None) -> object:
    """The client passes over a server that is down, but only after failing the request that found out."""
    try:
        return call()
    except Exception as error:
        LOG.warning("The cache is passed over: %r", error)
        return otherwise


class Proxy(ProxyBackend):  # type: ignore[misc]
    def get(self, key: str) -> object:
        return attempt(lambda: self.proxied.get(PREFIX + key), NO_VALUE)

    def get_multi(self, keys: Iterable[str]) -> object:
        own = [PREFIX + key for key in keys]
        return attempt(lambda: self.proxied.get_multi(own), [NO_VALUE] * len(own))

    def set(self, key: str, value: object) -> None:
        attempt(lambda: self.proxied.set(PREFIX + key, value))

    def set_multi(self, mapping: Mapping[str, object]) -> None:
        attempt(lambda: self.proxied.set_multi({PREFIX + key: value for key, value in mapping.items()}))

    def delete(self, key: str) -> None:
        attempt(lambda: self.proxied.delete(PREFIX + key))

    def delete_multi(self, keys: Iterable[str]) -> None:
        attempt(lambda: self.proxied.delete_multi([PREFIX + key for key in keys]))
