"""One run of Tempest: set up, test, clean up and report. Its settings are in settings.json beside it."""

import json
import os
import re
import signal
import subprocess
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any

import downloads
import subunit
import testtools
from cloud import CA, SERVICE_TYPES, Cloud
from report import Report
from sweep import Leftovers, sweep
from tempest_config import derive

HERE = Path(__file__).parent
WORK = Path("/tmp/tempest")
API_TEST = re.compile(r"tempest\.(?:serial_tests\.)?api\.(\w+)\.")
PLUGIN_TEST = re.compile(r"^([a-z]+)_tempest_")
# One worker runs a whole class, and all of Heat's tests from one file, each of which needs the one before.
GROUP = r".*\.test_heat_api\.[^_]+|([^.]*\.)*"
STESTR = [sys.executable, "-m", "stestr"]


class Stopped(BaseException):
    """Not an Exception, so that no library takes it for its own."""


def stop(*_: object) -> None:
    raise Stopped


def compile_field(settings: dict[str, Any], field: str) -> re.Pattern[str]:
    try:
        return re.compile(settings[field] or "(?!)")
    except re.error as error:
        raise ValueError(f"spec.tests.{field} is not a regular expression: {error}") from None


def services_of(test: str) -> set[str]:
    """An API test belongs to the service of its package. Any other goes by its tags, and by its plug-in."""
    if match := API_TEST.match(test):
        return {match[1]}
    tags = set(test.partition("[")[2].rstrip("]").split(",")) & {*SERVICE_TYPES, "dashboard"}
    return tags | set(PLUGIN_TEST.findall(test))


def prepare_workspace(config: str) -> None:
    (WORK / "tempest.conf").write_text(config, encoding="utf-8")
    (WORK / ".stestr.conf").write_text(
        f"[DEFAULT]\ntest_path={HERE}\ntop_dir={HERE}\ngroup_regex={GROUP}\n", encoding="utf-8"
    )
    os.environ.update(TEMPEST_CONFIG_DIR=str(WORK), TEMPEST_CONFIG="tempest.conf")
    if CA.exists():
        os.environ.update(SSL_CERT_FILE=str(CA), REQUESTS_CA_BUNDLE=str(CA))  # Some plug-ins have no option for it.
    subprocess.run([*STESTR, "init"], check=True)


def discover() -> list[str]:
    """One bad option fails the import of every test, and only the first error names it."""
    result = subprocess.run([*STESTR, "list"], stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode == 0:
        return result.stdout.splitlines()
    print(result.stdout[:20000])
    errors = re.findall(r"(?m)^[\w.]+Error: .*", result.stdout.partition("\n\nFailed to import")[0])
    raise RuntimeError("Tempest cannot load its tests: " + (errors[-1] if errors else "see the pod's log"))


def execute(tests: list[str], concurrency: int, report: Report) -> None:
    (WORK / "selected").write_text("\n".join(tests), encoding="utf-8")
    command = [*STESTR, "run", "--subunit", "--load-list=selected", f"--concurrency={concurrency}"]
    collector = testtools.StreamToDict(report.add)
    collector.startTestRun()
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as process:
        try:
            subunit.ByteStreamToStreamResult(process.stdout, non_subunit_name="stdout").run(collector)
            process.wait()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    collector.stopTestRun()
    if lost := report.unaccounted(tests):
        raise RuntimeError(f"{len(lost)} selected tests gave no result, among them {lost[0]}")


def test(cloud: Cloud, settings: dict[str, Any], report: Report) -> None:
    include, exclude = compile_field(settings, "includeRegex"), compile_field(settings, "excludeRegex")
    services = set(settings["services"] or cloud.services)
    if missing := services - cloud.services:
        raise ValueError(f"spec.tests.services names {', '.join(sorted(missing))}, which the catalog lacks")

    with suppress(Leftovers):  # The sweep at the end reports them.
        sweep(cloud)  # An earlier run may have been killed.
    config = derive(cloud) + (HERE / "overrides.conf").read_text(encoding="utf-8")
    report.config = re.sub(r"(?m)^(admin_password) = .*", r"\1 = ***", config)
    prepare_workspace(config)
    downloads.serve(WORK / "downloads")

    known = discover()
    tests = [name for name in known if services_of(name) <= services and include.search(name)]
    tests = [name for name in tests if not exclude.search(name)]
    print(f"running {len(tests)} of {len(known)} tests")
    if tests:
        execute(tests, settings["concurrency"], report)


def main() -> None:
    settings = json.loads((HERE / "settings.json").read_bytes())
    WORK.mkdir()
    os.chdir(WORK)
    report, cloud = Report(), None
    signal.signal(signal.SIGTERM, stop)
    try:
        cloud = Cloud(settings["login"], settings["region"], settings["prefix"], settings["dashboard"])
        test(cloud, settings, report)
    except Stopped:
        report.errors.append("it was stopped, by spec.tests.timeout or with its pod")
    except Exception as error:
        traceback.print_exc()
        report.errors.append(str(error))

    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    try:
        if cloud:
            sweep(cloud)
    except Exception as error:
        traceback.print_exc()
        report.errors.append(f"its clean-up failed, and the next run tries again: {error}")
    report.publish(settings["report"])
    sys.exit(0 if report.passed() else 1)


if __name__ == "__main__":
    main()
