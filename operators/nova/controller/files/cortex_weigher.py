"""A weigher that lets Cortex re-rank the hosts which Nova's other weighers have ranked. It must be the last."""

import queue
import threading
import time
from typing import Any

import nova.conf
import requests
from nova.scheduler import weights
from oslo_config import cfg
from oslo_context import context
from oslo_log import log
from oslo_serialization import jsonutils

CONF = nova.conf.CONF
LOG = log.getLogger(__name__)

DATA = "nova_object.data"
# Cortex logs each request. A cell holds the database's and the broker's login, and an image's address may hold one.
PRIVATE_FIELDS = {"requested_destination": "cell", "image": "direct_url"}
CONTEXT_FIELDS = ("user", "project_id", "user_domain", "project_domain", "request_id", "global_request_id")
# Nova weighs once for each server of a request, and would wait for each.
PAUSE_AFTER_TIMEOUT = 30

# A build that knows the option calls Cortex itself, after the weighers.
NOVA_CALLS_CORTEX = "external_scheduler_api_url" in CONF.filter_scheduler
if not NOVA_CALLS_CORTEX:
    CONF.register_opts(
        [
            cfg.StrOpt("external_scheduler_api_url"),
            cfg.FloatOpt("external_scheduler_timeout", default=2),
            cfg.StrOpt("external_scheduler_pipeline", default=""),
        ],
        group="filter_scheduler",
    )


def build_request(candidates: list[Any], spec: Any) -> dict[str, Any]:
    primitive = spec.obj_to_primitive()
    for field, private in PRIVATE_FIELDS.items():
        if nested := primitive[DATA].get(field):
            nested[DATA].pop(private, None)
    current = context.get_current()
    caller = current.to_dict() if current else {}
    return {
        "spec": primitive,
        "context": {field: caller.get(field) for field in CONTEXT_FIELDS},
        "hosts": [{"host": c.obj.host, "hypervisor_hostname": c.obj.hypervisor_hostname} for c in candidates],
        # A host with several nodes gets the weight of its best.
        "weights": {c.obj.host: c.weight for c in sorted(candidates, key=lambda c: c.weight)},
        "pipeline": CONF.filter_scheduler.external_scheduler_pipeline,
    }


def ask(request: dict[str, Any], timeout: float) -> dict[str, int]:
    """Return the place of each host in Cortex's reply."""
    reply = requests.post(
        CONF.filter_scheduler.external_scheduler_api_url,
        data=jsonutils.dump_as_bytes(request),
        headers={"Content-Type": "application/json"},
        timeout=timeout,
        allow_redirects=False,
    )
    if reply.status_code != requests.codes.ok:
        raise ValueError(f"status {reply.status_code}: {reply.text[:200]!r}")
    hosts = reply.json()["hosts"]
    if hosts is None:  # Cortex's way to say that it has dropped them all.
        hosts = []
    if not isinstance(hosts, list) or not all(isinstance(host, str) for host in hosts):
        raise ValueError("the reply's hosts are not a list of names")
    return {host: place for place, host in enumerate(dict.fromkeys(hosts))}


def ask_within(request: dict[str, Any], seconds: float) -> dict[str, int]:
    """Bound the whole call, since a socket's timeout covers neither the name lookup nor a reply that trickles."""
    answers: queue.Queue[dict[str, int] | Exception] = queue.Queue()

    def work() -> None:
        try:
            answers.put(ask(request, 2 * seconds))
        except Exception as error:
            answers.put(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        answer = answers.get(timeout=seconds)
    except queue.Empty:
        raise TimeoutError(f"no reply within {seconds} s") from None
    if isinstance(answer, Exception):
        raise answer
    return answer


class CortexWeigher(weights.BaseHostWeigher):  # type: ignore[misc]
    # With these bounds, Nova adds our values as they are.
    minval = 0
    maxval = 1

    paused_until = 0.0

    def _weigh_object(self, host_state: Any, spec: Any) -> float:
        return 0.0

    def weigh_objects(self, candidates: list[Any], spec: Any) -> list[float]:
        places = self.places(candidates, spec)
        if not any(c.obj.host in places for c in candidates):
            return [0.0] * len(candidates)
        # A weigher cannot drop a host, so those that Cortex left out come last, in Nova's order.
        ranked = sorted(candidates, key=lambda c: (places.get(c.obj.host, len(places)), -c.weight))
        totals = {id(c): len(ranked) - place for place, c in enumerate(ranked)}
        return [totals[id(c)] - c.weight for c in candidates]

    def places(self, candidates: list[Any], spec: Any) -> dict[str, int]:
        if NOVA_CALLS_CORTEX or time.monotonic() < self.paused_until:
            return {}
        try:
            return ask_within(build_request(candidates, spec), CONF.filter_scheduler.external_scheduler_timeout)
        except Exception as error:
            if isinstance(error, TimeoutError):
                self.paused_until = time.monotonic() + PAUSE_AFTER_TIMEOUT
            LOG.warning("Keeping Nova's own order, since Cortex failed: %r", error)
            return {}
