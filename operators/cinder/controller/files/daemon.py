"""Run one of Cinder's daemons without sudo. Arguments: NAME, and then the daemon's own."""

import importlib
import os
import sys
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

CLEAN_UP_DELAY_SECONDS = 600


def retry_the_driver(manager: Any) -> None:
    """Cinder gives a driver up for good after three tries. Ending the worker has its parent start another."""
    init_host = manager.init_host

    def init_or_end(**arguments: object) -> None:
        init_host(**arguments)
        if not manager.driver.initialized:
            os._exit(1)

    manager.init_host = init_or_end


def check_the_driver_first(manager: Any) -> None:
    """Cinder checks it in the background. A report that wins that race has the scheduler fail backups for minutes."""
    init_host = manager.init_host

    def check(context: Any) -> None:
        manager.service(context=context).check_for_setup_error()
        manager.is_initialized = True

    def init_as_working(**arguments: object) -> None:
        # Debian's 2026.1 says no until its start is over, and the first report is part of the start.
        manager.is_working = lambda: manager.is_initialized
        init_host(**arguments)
        del manager.is_working

    manager.setup_backup_backend = check
    manager.init_host = init_as_working


def clean_up_later(manager: Any) -> None:
    """A new scheduler fails the volumes that any other has in hand, or has sent on to a back end that is restarting."""

    def postpone(context: Any, request: Any) -> None:
        del manager.do_cleanup  # Only the one at the start waits.
        request.until = datetime.now(UTC)
        timer = importlib.import_module("threading").Timer
        later = timer(CLEAN_UP_DELAY_SECONDS, manager.do_cleanup, (context, request))
        later.daemon = True
        later.start()

    manager.do_cleanup = postpone


def before_start(adjust: Callable[[Any], None]) -> None:
    service = importlib.import_module("cinder.service").Service
    start = service.start

    def adjust_and_start(self: Any) -> None:
        adjust(self.manager)
        start(self)

    service.start = adjust_and_start


def main(name: str, *arguments: str) -> None:
    sys.argv = ["cinder-" + name, *arguments]
    daemon = importlib.import_module("cinder.cmd." + name)  # It patches the standard library, so it comes first.
    # Cinder asks for root even to run qemu-img on its own files. A pod either is root, or needs none.
    vars(importlib.import_module("cinder.utils"))["get_root_helper"] = lambda: "env"
    importlib.import_module("cinder.privsep").sys_admin_pctxt.set_client_mode(False)
    importlib.import_module("os_brick.privileged").default.set_client_mode(False)
    if name == "volume":
        before_start(retry_the_driver)
    elif name == "backup":
        before_start(check_the_driver_first)
    elif name == "scheduler":
        before_start(clean_up_later)
    sys.exit(daemon.main())


if __name__ == "__main__":
    main(*sys.argv[1:])
