"""Run nova-compute. Arguments: CONFIG_FILE VIRT_TYPE STARTED_FILE."""

import os
import sys
import time
from pathlib import Path
from typing import Any

from nova.cmd import compute  # It patches the standard library, so it comes first.

# isort: split
import libvirt
from nova import conf, service

DETECTED_CONFIG = Path("/tmp/detected.conf")


def kvm_opens() -> bool:
    try:
        os.close(os.open("/dev/kvm", os.O_RDWR))
    except OSError:
        return False
    return True


def cpu_virtualises() -> bool:
    # Some x86 virtual machines have a /dev/kvm without this, which runs only guests that were built for it.
    flags = Path("/proc/cpuinfo").read_text(encoding="utf-8").split()
    return os.uname().machine != "x86_64" or "vmx" in flags or "svm" in flags


def hypervisor_config(virt_type: str) -> str:
    if virt_type == "KVM" and not kvm_opens():
        sys.exit("this node has no usable /dev/kvm: enable virtualisation, or set spec.compute.virtType to QEMU")
    if virt_type == "KVM" or (virt_type == "Auto" and kvm_opens() and cpu_virtualises()):
        return "[libvirt]\nvirt_type = kvm\n"
    return "[libvirt]\nvirt_type = qemu\ncpu_mode = none\n"


def keep_builds_through_restarts(manager: Any) -> None:
    """Left alone, Nova fails the builds that run when it stops, and those that are queued when it starts."""
    stopped_cleanly = Path(conf.CONF.state_path, "stopped-cleanly")
    if stopped_cleanly.exists():
        stopped_cleanly.unlink()
        manager._error_out_instances_whose_build_was_interrupted = lambda *_: None

    accept, build, stop = manager.build_and_run_instance, manager._do_build_and_run_instance, service.Service.stop
    running: set[str] = set()
    held: list[tuple[Any, dict[str, Any]]] = []

    def counted_accept(context: Any, **request: Any) -> None:
        running.add(request["instance"].uuid)
        accept(context, **request)

    def counted_build(context: Any, instance: Any, *arguments: Any, **keywords: Any) -> Any:
        try:
            return build(context, instance, *arguments, **keywords)
        finally:
            running.discard(instance.uuid)

    def finish_and_stop(self: object) -> None:
        # The broker's queue has to stay open meanwhile, since a build waits for Neutron's event from there.
        manager.build_and_run_instance = lambda context, **request: held.append((context, request))
        while running:
            time.sleep(0.2)
        stop(self)
        while held:
            context, request = held.pop(0)
            manager.compute_rpcapi.build_and_run_instance(context, host=manager.host, **request)
        stopped_cleanly.touch()

    manager.build_and_run_instance, manager._do_build_and_run_instance = counted_accept, counted_build
    service.Service.stop = finish_and_stop


def main(config_file: str, virt_type: str, started_file: str) -> None:
    DETECTED_CONFIG.write_text(hypervisor_config(virt_type), encoding="ascii")

    # On a new host Nova connects to libvirt before it registers the event loop, and would never get an event.
    libvirt.virEventRegisterDefaultImpl()

    start = service.Service.start

    def start_and_tell(self: Any) -> None:
        # No sooner: the manager's module reads options when it is imported.
        keep_builds_through_restarts(self.manager)
        os.makedirs(conf.CONF.instances_path, exist_ok=True)
        start(self)
        Path(started_file).touch()

    service.Service.start = start_and_tell

    # The later file wins, so an override beats what was detected.
    sys.argv = ["nova-compute", "--config-file", str(DETECTED_CONFIG), "--config-file", config_file]
    compute.main()


if __name__ == "__main__":
    main(*sys.argv[1:])
