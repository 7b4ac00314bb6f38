"""An oslo.cache proxy that keeps apart the keys of clouds that share a Memcached.

Without it, one cloud's Keystone would take the other's tokens and users for its own.
"""

from collections.abc import Iterable, Mapping
from functools import partialmethod
from pathlib import Path

from dogpile.cache.proxy import ProxyBackend
from pymemcache import HashClient

PREFIX = Path(__file__).with_suffix(".prefix").read_text(encoding="ascii")

# The client passes over a server that is down, but by default fails the request that finds out, and waits for ever
# on one that is silent. oslo.cache has no option for either, and Keystone has a region without proxies.
HashClient.__init__ = partialmethod(HashClient.__init__, ignore_exc=True, connect_timeout=1, timeout=1)


class Proxy(ProxyBackend):  # type: ignore[misc]
    def get(self, key: str) -> object:
        return self.proxied.get(PREFIX + key)

    def get_multi(self, keys: Iterable[str]) -> object:
        return self.proxied.get_multi([PREFIX + key for key in keys])

    def set(self, key: str, value: object) -> None:
        self.proxied.set(PREFIX + key, value)

    def set_multi(self, mapping: Mapping[str, object]) -> None:
        self.proxied.set_multi({PREFIX + key: value for key, value in mapping.items()})

    def delete(self, key: str) -> None:
        self.proxied.delete(PREFIX + key)

    def delete_multi(self, keys: Iterable[str]) -> None:
        self.proxied.delete_multi([PREFIX + key for key in keys])
