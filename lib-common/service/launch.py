"""Runs a service's program with what its clients have no options for. Arguments: PROGRAM ARGUMENT...

Nothing but the standard library is imported before the program, which may have to patch that for Eventlet.
"""

import importlib
import os
import pkgutil
import sys
from importlib import metadata
from pathlib import Path
from typing import Any

FILES = Path(__file__).parent


def trust_the_cloud() -> None:
    """Requests lets this variable beat a session's own CA, so the bundle has each one that we set."""
    from requests import certs

    own = [path for path in (FILES / "api-ca.crt", FILES / "prometheus-ca.crt") if path.exists()]
    if own:
        draft = Path(f"/tmp/ca-bundle.{os.getpid()}")
        draft.write_bytes(b"\n".join(path.read_bytes() for path in (*own, Path(certs.where()))))
        os.environ["REQUESTS_CA_BUNDLE"] = str(draft.replace("/tmp/ca-bundle.crt"))


def prefer_internal_endpoints() -> None:
    from keystoneauth1.identity import base

    find = base.BaseIdentityPlugin.get_endpoint_data

    def find_internal(*arguments: Any, interface: Any = None, **keywords: Any) -> Any:
        if interface in (None, "public", "publicURL", "admin"):
            interface = ["internal", "public"]
        return find(*arguments, interface=interface, **keywords)

    base.BaseIdentityPlugin.get_endpoint_data = find_internal


def mark_start(method: str, mark: Path) -> None:
    path, _, name = method.rpartition(".")
    owner = pkgutil.resolve_name(path)
    call = getattr(owner, name)

    def call_and_mark(*arguments: Any, **keywords: Any) -> Any:
        result = call(*arguments, **keywords)
        mark.touch()
        return result

    setattr(owner, name, call_and_mark)


def prepare(program: str) -> None:
    trust_the_cloud()
    prefer_internal_endpoints()
    if (FILES / "adjust.py").exists():
        getattr(importlib.import_module("adjust"), "adjust", lambda _: None)(program)


def application() -> Any:
    """For uWSGI. The variable names an application, or with () a function that makes one."""
    name = os.environ["C5C3_APPLICATION"]
    module = name.partition(":")[0]
    importlib.import_module(module.rpartition(".")[0] or module)
    prepare("api")
    found = pkgutil.resolve_name(name.removesuffix("()"))
    return found() if name.endswith("()") else found


def main(program: str) -> Any:
    mark = Path(f"/tmp/{program}.started")
    mark.unlink(missing_ok=True)
    entries = metadata.entry_points(group="console_scripts", name=program)
    if not entries:
        return f"this image has no program {program}"
    run = entries[program].load()
    prepare(program)
    if method := os.environ.get("C5C3_STARTED_BY"):
        mark_start(method, mark)
    return run()


if __name__ == "__main__":
    del sys.argv[0]
    sys.exit(main(sys.argv[0]))
