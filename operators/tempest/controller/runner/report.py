"""Collect a run's results, and store them in the Secret that the operator reads."""

import gzip
import json
import os
import re
import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple
from xml.etree import ElementTree

from secret_client import patch_secret

# A Secret holds 1 MiB.
LARGEST_REPORT = 900_000
MOST_NAMES = 100
OUTCOMES = {"success": "passed", "xfail": "passed", "skip": "skipped"}
CLASS_FIXTURE = re.compile(r"(\w+) \((.*)\)")
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Result(NamedTuple):
    name: str
    outcome: str
    seconds: float
    reason: str
    log: str


class Report:
    def __init__(self) -> None:
        self.started = datetime.now(UTC)
        self.results: list[Result] = []
        self.errors: list[str] = []
        self.config = ""

    def add(self, test: dict[str, Any]) -> None:
        """Take one test as testtools.StreamToDict gives it."""
        if test["status"] in ("exists", "unknown"):
            return
        texts = {key: b"".join(part.iter_bytes()).decode(errors="replace") for key, part in test["details"].items()}
        reason = "\n".join(text for key, text in texts.items() if key.startswith(("traceback", "reason")))
        start, end = test["timestamps"]
        outcome = OUTCOMES.get(test["status"], "failed")
        log = "".join(text for key, text in texts.items() if key.startswith("pythonlogging") and outcome == "failed")
        seconds = (end - start).total_seconds() if start and end else 0.0
        self.results.append(Result(test["id"].partition("[")[0], outcome, seconds, reason, log))
        print(f"{outcome:7} {seconds:6.1f}s {self.results[-1].name}", *reason.strip().splitlines()[-1:], sep=": ")

    def named(self, outcome: str) -> list[str]:
        return sorted(result.name for result in self.results if result.outcome == outcome)

    def passed(self) -> bool:
        return bool(self.named("passed")) and not self.named("failed") and not self.errors

    def unaccounted(self, selected: list[str]) -> list[str]:
        """List the tests that neither gave a result nor had their class give one, as when a worker dies."""
        seen = {result.name for result in self.results}
        classes = {match[2] for name in seen if (match := CLASS_FIXTURE.fullmatch(name)) and match[1] == "setUpClass"}
        names = [test.partition("[")[0] for test in selected]
        return [name for name in names if name not in seen and name.rpartition(".")[0] not in classes]

    def junit(self, longest_text: int) -> bytes:
        def tail(text: str) -> str:
            return NOT_XML.sub("?", text[max(0, len(text) - longest_text) :])

        counts = {"failures": str(len(self.named("failed"))), "skipped": str(len(self.named("skipped")))}
        suite = ElementTree.Element("testsuite", counts, name="tempest", tests=str(len(self.results)))
        for result in sorted(self.results):
            fixture = CLASS_FIXTURE.fullmatch(result.name)
            owner, name = (fixture[2], fixture[1]) if fixture else result.name.rpartition(".")[::2]
            case = ElementTree.SubElement(suite, "testcase", classname=owner, name=name, time=f"{result.seconds:.1f}")
            if result.outcome == "skipped":
                ElementTree.SubElement(case, "skipped", message=tail(result.reason))
            elif result.outcome == "failed":
                ElementTree.SubElement(case, "failure").text = tail(result.reason)
                ElementTree.SubElement(case, "system-out").text = tail(result.log)
        ElementTree.indent(suite)
        return gzip.compress(ElementTree.tostring(suite, encoding="utf-8"))

    def publish(self, secret: str) -> None:
        summary = {
            "job": os.environ["JOB_NAME"],
            "started": self.started.isoformat(timespec="seconds"),
            "seconds": round((datetime.now(UTC) - self.started).total_seconds()),
            **{outcome + "Tests": len(self.named(outcome)) for outcome in ("passed", "failed", "skipped")},
            "error": "; ".join(self.errors)[:2000],
        }
        print(json.dumps(summary))
        files = {
            "summary.json": json.dumps(summary | {"failedTestNames": self.named("failed")[:MOST_NAMES]}).encode(),
            "junit.xml.gz": next(xml for xml in map(self.junit, (20_000, 4000, 500, 0)) if len(xml) < LARGEST_REPORT),
            "tempest.conf": self.config.encode(),
        }
        for pause in (1, 2, 4, 8, 16):
            with suppress(OSError):
                patch_secret(secret, files)
                return
            time.sleep(pause)
        patch_secret(secret, files)
