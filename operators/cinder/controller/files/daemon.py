"""Run one of Cinder's daemons without sudo. Arguments: NAME, and then the daemon's own."""

import importlib
import os
import sys
from typing import Any


def retry_the_driver() -> None:
    """Cinder gives a driver up for good after three tries. Ending the worker has its parent start another."""
    service = importlib.import_module("cinder.service").Service
    start = service.start

    def start_or_end(self: Any) -> None:
        init_host = self.manager.init_host

        def init_or_end(**arguments: object) -> None:
            init_host(**arguments)
            if not self.manager.is_working():
                os._exit(1)

        self.manager.init_host = init_or_end
        start(self)

    service.start = start_or_end


def main(name: str, *arguments: str) -> None:
    sys.argv = ["cinder-" + name, *arguments]
    daemon = importlib.import_module("cinder.cmd." + name)  # It patches the standard library, so it comes first.
    # Cinder asks for root even to run qemu-img on its own files. A pod either is root, or needs none.
    vars(importlib.import_module("cinder.utils"))["get_root_helper"] = lambda: "env"
    importlib.import_module("cinder.privsep").sys_admin_pctxt.set_client_mode(False)
    importlib.import_module("os_brick.privileged").default.set_client_mode(False)
    if name == "volume":
        retry_the_driver()
    sys.exit(daemon.main())


if __name__ == "__main__":
    main(*sys.argv[1:])
