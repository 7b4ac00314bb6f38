"""Where stestr finds the tests of Tempest and its plug-ins."""

import os

import certifi
from tempest.lib.common.rest_client import RestClient
from tempest.test_discover.test_discover import load_tests

__all__ = ["load_tests"]

# The plug-ins of Barbican and Magnum have no option for this, and a pod may not reach the public endpoints.
RestClient.__init__.__defaults__ = tuple(
    "internalURL" if default == "publicURL" else default for default in RestClient.__init__.__defaults__
)

# Heat's tests trust only this bundle.
if bundle := os.environ.get("SSL_CERT_FILE"):
    certifi.where = lambda: bundle
