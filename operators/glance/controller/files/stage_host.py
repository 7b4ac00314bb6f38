"""Tells Glance by which URL its other pods reach this one. uWSGI loads this in each worker, before Glance."""

import os
import re
import ssl
import tempfile
from pathlib import Path

# A certificate cannot name a pod's address, but can cover the names that DNS gives a Service's endpoints.
label = re.sub("[.:]", "-", os.environ["POD_IP"])
os.environ["OS_DEFAULT__WORKER_SELF_REFERENCE_URL"] = os.environ["SERVICE_URL"].replace("://", f"://{label}.")

# That client has no option for a CA. The variable reaches the other clients too, so they keep the system's CAs.
if peers := os.environ.get("PEER_CA"):
    with tempfile.NamedTemporaryFile(suffix=".crt", delete=False) as bundle:
        for path in filter(None, (peers, ssl.get_default_verify_paths().cafile)):
            bundle.write(Path(path).read_bytes() + b"\n")
    os.environ["REQUESTS_CA_BUNDLE"] = bundle.name
