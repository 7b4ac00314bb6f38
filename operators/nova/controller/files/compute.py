"""Run nova-compute. Arguments: CONFIG_FILE VIRT_TYPE STARTED_FILE."""

import os
import sys
from pathlib import Path

import nova.monkey_patch  # noqa: F401 - must come before the rest of Nova
from nova import service
from nova.cmd import compute

# isort: split
import libvirt

DETECTED_CONFIG = Path("/tmp/detected.conf")


def has_kvm() -> bool:
    # The device node can exist without a CPU that backs it.
    try:
        os.close(os.open("/dev/kvm", os.O_RDWR))
    except OSError:
        return False
    return True


def hypervisor_config(virt_type: str) -> str:
    if virt_type != "QEMU" and has_kvm():
        return "[libvirt]\nvirt_type = kvm\n"
    if virt_type == "KVM":
        sys.exit("this node has no usable /dev/kvm: enable virtualisation, or set spec.compute.virtType to QEMU")
    return "[libvirt]\nvirt_type = qemu\ncpu_mode = none\n"


def main(config_file: str, virt_type: str, started_file: str) -> None:
    DETECTED_CONFIG.write_text(hypervisor_config(virt_type), encoding="ascii")

    # On a new host Nova connects to libvirt before it registers the event loop, and would never get an event.
    libvirt.virEventRegisterDefaultImpl()

    start = service.Service.start

    def start_and_tell(self: object) -> None:
        start(self)
        Path(started_file).touch()

    service.Service.start = start_and_tell

    # The later file wins, so an override beats what was detected.
    sys.argv = ["nova-compute", "--config-file", str(DETECTED_CONFIG), "--config-file", config_file]
    compute.main()


if __name__ == "__main__":
    main(*sys.argv[1:])
