"""An Ansible callback that makes a run's first failure its pod's termination message."""

from pathlib import Path
from typing import Any

from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):  # type: ignore[misc]
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "notification"
    CALLBACK_NAME = "report"
    reported = False

    def report(self, outcome: Any) -> None:
        if self.reported:
            return
        self.reported = True
        cause = str(outcome.result.get("stderr") or outcome.result.get("msg", "")).strip()
        message = f"{outcome.task_name}: {' '.join(cause.split())[-500:]}"
        Path("/dev/termination-log").write_text(message, encoding="utf-8")

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self.report(result)

    def v2_runner_item_on_failed(self, result: Any) -> None:
        self.report(result)

    def v2_runner_on_unreachable(self, result: Any) -> None:
        self.report(result)
