"""Run one of Cinder's daemons without sudo. Arguments: NAME, and then the daemon's own."""

import importlib
import sys


def main(name: str, *arguments: str) -> None:
    sys.argv = ["cinder-" + name, *arguments]
    daemon = importlib.import_module("cinder.cmd." + name)  # It patches the standard library, so it comes first.
    # Cinder asks for root even to run qemu-img on its own files. A pod either is root, or needs none.
    vars(importlib.import_module("cinder.utils"))["get_root_helper"] = lambda: "env"
    importlib.import_module("cinder.privsep").sys_admin_pctxt.set_client_mode(False)
    importlib.import_module("os_brick.privileged").default.set_client_mode(False)
    sys.exit(daemon.main())


if __name__ == "__main__":
    main(*sys.argv[1:])
