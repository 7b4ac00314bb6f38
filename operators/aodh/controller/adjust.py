"""Shows an alarm the metrics of its own project. Stock Aodh shows it the service's project's, or everyone's."""

import json
import re
import threading
from pathlib import Path
from types import SimpleNamespace
from typing import Any

# PromQL's strings, comments and words, and any other character.
TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|#[^\r\n]*|[\w:]+|\S""", re.DOTALL)


def scoped(query: str, project: str) -> str:
    """Adds a matcher to each selector. One without braces is a name, and all of Ceilometer's have one prefix."""
    matcher = "project=" + json.dumps(project)
    tokens = [token for token in TOKEN.finditer(query) if token[0][0] != "#"]
    result, end = "", 0
    for token, following in zip(tokens, [*(token[0] for token in tokens[1:]), ""], strict=False):
        result += " " * (token.start() > end) + token[0]
        end = token.end()
        if token[0] in ('"', "'", "`"):
            raise ValueError("the query has a string without an end")
        if token[0] == "{":
            result += matcher + ","
        elif "ceilometer_" in token[0] and token[0][0] not in "\"'`" and following != "{":
            result += "{" + matcher + "}"
    return result


def ask(query: str) -> list[Any]:
    import requests

    server = json.loads(Path(__file__).with_name("prometheus.json").read_text(encoding="utf-8"))
    login = (server["username"].encode(), server["password"].encode()) if server["username"] else None
    answer = requests.post(server["url"] + "/api/v1/query", {"query": query}, auth=login, timeout=30)
    if not answer.ok:
        raise OSError(f"Prometheus answered {answer.status_code}: {answer.text}")
    data = answer.json()["data"]
    points = [item["value"] for item in data["result"]] if data["resultType"] == "vector" else [data["result"]]
    return [SimpleNamespace(value=value) for _, value in points]


def adjust(program: str) -> None:
    if program != "aodh-evaluator":
        return
    from aodh.evaluator import AlarmEvaluationService, prometheus

    current, evaluate = threading.local(), AlarmEvaluationService._evaluate_alarm

    def evaluate_for_project(self: Any, alarm: Any) -> None:
        current.project = alarm.project_id
        evaluate(self, alarm)

    def metric_data(self: Any, query: str) -> list[Any]:
        return ask(query if self.conf.prometheus_disable_rbac else scoped(query, current.project))

    AlarmEvaluationService._evaluate_alarm = evaluate_for_project
    prometheus.PrometheusBase._set_obsclient = lambda *_: None
    prometheus.PrometheusBase._get_metric_data = metric_data
