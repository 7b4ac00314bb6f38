"""Gives Zaqar TLS to Valkey and for WebSockets, a password that it does not mangle, and the Lua that Debian lacks."""

import asyncio
import json
import os
import signal
import ssl
from pathlib import Path
from typing import Any

import redis
from zaqar.storage.redis import driver, scripting

CERTIFICATE, KEY = Path("/etc/c5c3-tls/public.crt"), Path("/etc/c5c3-tls/public.key")


def connect(_driver: Any) -> Any:
    server = json.loads(Path(__file__).with_name("valkey.json").read_text(encoding="utf-8"))
    address = server["host"], int(server["port"])
    options = {"password": server["password"], "socket_timeout": 5, "health_check_interval": 5}
    if server["ca.crt"]:
        options |= {"ssl": True, "ssl_ca_certs": server["ca.crt"], "ssl_check_hostname": not server["primaryName"]}
    if server["primaryName"]:
        return redis.Sentinel([address], sentinel_kwargs=options, **options).master_for(server["primaryName"])
    return redis.Redis(*address, **options)


def serve_websockets() -> None:
    from zaqar.transport.websocket import driver as websocket

    listen = websocket.Driver.listen

    def listen_on_pod(self: Any) -> None:
        self._conf.set_override("notification_bind", os.environ["POD_IP"], "drivers:transport:websocket")
        loop: Any = asyncio.new_event_loop()
        asyncio.set_event_loop(loop)
        loop.add_signal_handler(signal.SIGTERM, loop.stop)
        create, context = loop.create_server, None
        if CERTIFICATE.exists():
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            context.load_cert_chain(CERTIFICATE, KEY)
        loop.create_server = lambda factory, host, port: (
            create(factory, None, port, ssl=context) if factory is self.factory else create(factory, host, port)
        )
        listen(self)

    websocket.Driver.listen = listen_on_pod


def adjust(program: str) -> None:
    driver._get_redis_client = connect
    scripting._read_script = lambda name: Path(__file__).with_name(name + ".lua").read_text(encoding="ascii")
    if program == "zaqar-server":
        serve_websockets()
