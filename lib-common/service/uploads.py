"""Serves an application that takes uploads. It gets a large body as that arrives, and a small one when all has come."""

import io
import os
import pkgutil
from typing import Any

SMALL = 1 << 20


def application() -> Any:
    """For uWSGI. The variable names an application, or with () a function that makes one."""
    name = os.environ["C5C3_UPLOADS_TO"]
    found = pkgutil.resolve_name(name.removesuffix("()"))
    serve = found() if name.endswith("()") else found

    def read_and_serve(request: dict[str, Any], start_response: Any) -> Any:
        length = request.get("CONTENT_LENGTH", "")
        if length.isdecimal() and 0 < int(length) <= SMALL:
            request["wsgi.input"] = io.BytesIO(request["wsgi.input"].read(int(length)))
        return serve(request, start_response)

    return read_and_serve
