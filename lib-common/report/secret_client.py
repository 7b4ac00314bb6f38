"""Changes a Secret of the pod's namespace, as the pod's ServiceAccount."""

import base64
import json
import os
import ssl
import urllib.request
from pathlib import Path

ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


def patch_secret(name: str, files: dict[str, bytes], version: str = "") -> tuple[dict[str, bytes], str]:
    """Adds the files, unless the Secret has left that version. Returns all its files, and its new version."""
    host, port = os.environ["KUBERNETES_SERVICE_HOST"], os.environ["KUBERNETES_SERVICE_PORT"]
    namespace, token = ((ACCOUNT / file).read_text(encoding="ascii") for file in ("namespace", "token"))
    patch = {
        "metadata": {"resourceVersion": version} if version else {},
        "data": {key: base64.b64encode(value).decode() for key, value in files.items()},
    }
    request = urllib.request.Request(
        f"https://{f'[{host}]' if ':' in host else host}:{port}/api/v1/namespaces/{namespace}/secrets/{name}",
        json.dumps(patch).encode(),
        {"Authorization": "Bearer " + token, "Content-Type": "application/merge-patch+json"},
        method="PATCH",
    )
    context = ssl.create_default_context(cafile=ACCOUNT / "ca.crt")
    # Python 3.13 would refuse the many cluster CAs that lack a key identifier.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    with urllib.request.urlopen(request, context=context, timeout=60) as answer:
        secret = json.load(answer)
    found = {key: base64.b64decode(value) for key, value in secret.get("data", {}).items()}
    return found, secret["metadata"]["resourceVersion"]
