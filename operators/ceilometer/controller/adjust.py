"""Adds the publisher remotewrite://, which sends samples to Prometheus under the names of Ceilometer's own exporter.

That exporter would have to be scraped on each hypervisor, and goes on reporting a host's last server once it is gone.
"""

import json
import re
import struct
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import requests
from ceilometer import publisher
from oslo_utils import timeutils
from urllib3.util import Retry

ADDRESS = "remotewrite://"
HEADERS = {
    "Content-Type": "application/x-protobuf",
    "Content-Encoding": "snappy",
    "X-Prometheus-Remote-Write-Version": "0.1.0",
}


# A service's image has neither protobuf nor snappy, and this little of them will do.
def varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + varint(number >> 7)


def field(number: int, content: bytes) -> bytes:
    return varint(number << 3 | 2) + varint(len(content)) + content


def snappy_literal(content: bytes) -> bytes:
    return varint(len(content)) + struct.pack("<BI", 0xFC, len(content) - 1) + content


def labels_of(sample: Any) -> dict[str, str]:
    about = sample.resource_metadata or {}
    labels = {
        "__name__": "ceilometer_" + re.sub(r"\W", "_", sample.name, flags=re.ASCII),
        "resource": sample.resource_id,
        "project": sample.project_id,
        "user": sample.user_id,
        "unit": sample.unit,
        "resource_name": about.get("display_name") or about.get("name"),
        "server": about.get("instance_id"),
        "flavor_name": about.get("instance_type"),
        "volume_type": about.get("volume_type_id") or about.get("volume_type"),
        "server_group": (about.get("user_metadata") or {}).get("server_group"),
    }
    return {name: str(value) for name, value in sorted(labels.items()) if value}


def series(sample: Any) -> bytes:
    labels = (field(1, field(1, name.encode()) + field(2, text.encode())) for name, text in labels_of(sample).items())
    milliseconds = int(timeutils.parse_isotime(sample.timestamp).timestamp() * 1000)
    point = struct.pack("<BdB", 0x09, float(sample.volume), 0x10) + varint(milliseconds)
    return field(1, b"".join(labels) + field(2, point))


class RemoteWrite:
    def __init__(self) -> None:
        self.server = json.loads(Path(__file__).with_name("prometheus.json").read_text(encoding="utf-8"))
        self.session = requests.Session()
        # Some ten minutes, during which further samples wait in the broker.
        retry = Retry(total=12, backoff_factor=1, allowed_methods=None, status_forcelist=(429, 500, 502, 503, 504))
        self.session.mount(self.server["url"], requests.adapters.HTTPAdapter(max_retries=retry))
        if self.server["username"]:
            self.session.auth = (self.server["username"].encode(), self.server["password"].encode())

    def publish_samples(self, samples: Iterable[Any]) -> None:
        if request := b"".join(map(series, samples)):
            answer = self.session.post(
                self.server["url"] + "/api/v1/write", snappy_literal(request), headers=HEADERS, timeout=30
            )
            if not answer.ok:
                raise OSError(f"Prometheus answered {answer.status_code}: {answer.text}")


def adjust(_program: str) -> None:
    load = publisher.get_publisher
    publisher.get_publisher = lambda conf, url, kind: RemoteWrite() if url == ADDRESS else load(conf, url, kind)
