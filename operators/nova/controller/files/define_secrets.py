"""Give libvirt the Ceph keys in a JSON file that maps each secret's UUID to its key. Argument: that file.

No secret is removed: a server that still has a volume of a former back end needs it to start.
"""

import base64
import json
import sys
import time
from pathlib import Path

import libvirt

SECRET = """<secret ephemeral="no" private="yes">
  <uuid>{uuid}</uuid><usage type="ceph"><name>{uuid}</name></usage>
</secret>"""


def connect() -> libvirt.virConnect:
    for _ in range(60):
        try:
            return libvirt.open("qemu:///system")
        except libvirt.libvirtError:
            time.sleep(1)
    sys.exit("libvirt does not answer on this node")


def main(keys_file: str) -> None:
    connection = connect()
    known = {secret.UUIDString(): secret for secret in connection.listAllSecrets()}
    for uuid, key in json.loads(Path(keys_file).read_bytes()).items():
        secret = known.get(uuid) or connection.secretDefineXML(SECRET.format(uuid=uuid))
        secret.setValue(base64.b64decode(key))


if __name__ == "__main__":
    main(*sys.argv[1:])
