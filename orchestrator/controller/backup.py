"""Back a cloud up, check a backup, or restore one. Argument: backup, check or restore.

A backup is one tar archive in a repository of restic: manifest.json, then databases.sql, northbound.db and images/.
restic keeps no snapshot of a command that fails, and gives back no byte that it cannot authenticate.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

FILES = Path(__file__).parent
SETTINGS = json.loads((FILES / "settings.json").read_bytes())
ARCHIVE = "cloud.tar"
MANIFEST, DATABASES, NORTHBOUND, IMAGES = "manifest.json", "databases.sql", "northbound.db", "images"
IMAGES_DIR, NORTHBOUND_DIR = Path("/glance/images"), Path("/northbound")
SQL_LOGIN = f"--defaults-file={FILES}/client.cnf"
MOST_REPORTED = 50


def run(*command: str, **streams: Any) -> bytes:
    """Ends the program with the command's own last words if it fails."""
    streams.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run(command, stderr=subprocess.PIPE, check=False, **streams)
    if done.returncode:
        sys.exit(f"{command[0]} failed: {done.stderr.decode(errors='replace').strip()}")
    return bytes(done.stdout or b"")


def snapshots(*which: str) -> list[dict[str, Any]]:
    """Newest first."""
    found: list[dict[str, Any]] = json.loads(run("restic", "snapshots", "--no-lock", "--json", *which))
    return sorted(found, key=lambda snapshot: snapshot["time"], reverse=True)


def pack() -> None:
    """The databases come first, so that each image that they know of has its file."""
    manifest = json.loads((FILES / MANIFEST).read_bytes())
    commands = {}
    if manifest["databases"]:
        options = ["--single-transaction", "--skip-add-locks", "--hex-blob", "--databases"]
        commands[DATABASES] = ["mariadb-dump", SQL_LOGIN, *options, "--", *manifest["databases"]]
    if manifest["northbound"]:
        keys = {"private-key": "tls.key", "certificate": "tls.crt", "ca-cert": "ca.crt"}
        tls = [f"--{flag}={FILES}/ovn-{name}" for flag, name in keys.items() if (FILES / f"ovn-{name}").exists()]
        source = [SETTINGS["northbound"], "OVN_Northbound"]
        commands[NORTHBOUND] = ["ovsdb-client", *tls, "--timeout=600", "backup", *source]

    with tarfile.open(fileobj=sys.stdout.buffer, mode="w|", dereference=True) as archive:
        archive.add(FILES / MANIFEST, MANIFEST)
        for name, command in commands.items():
            with Path("/tmp", name).open("wb") as dump:
                run(*command, stdout=dump)
        for name in commands:
            archive.add(Path("/tmp", name), name)
        if manifest["images"]:
            archive.add(IMAGES_DIR.parent, IMAGES, recursive=False)
            for image in sorted(IMAGES_DIR.iterdir()):
                with suppress(FileNotFoundError):  # It was deleted meanwhile.
                    archive.add(image, f"{IMAGES}/{image.name}")


def backup() -> None:
    # It refuses a repository that exists, and any other fault shows again below.
    subprocess.run(["restic", "init"], capture_output=True, check=False)
    own = ["--host", SETTINGS["cloud"], "--tag", SETTINGS["lineage"]]
    packer = ["--stdin-from-command", "--", sys.executable, __file__, "pack"]
    run("restic", "backup", *own, "--retry-lock=5m", "--stdin-filename", ARCHIVE, *packer)

    warning = ""
    try:
        run("restic", "unlock")
        rules = [f"--keep-{name}={count}" for name, count in SETTINGS["keep"].items()]
        run("restic", "forget", *own, "--prune", *rules)
    except SystemExit as failure:
        warning = f"the backup is whole, but no older one was removed: {failure}"[:500]
    kept = [{"id": snapshot["short_id"], "time": snapshot["time"][:19] + "Z"} for snapshot in snapshots(*own)]
    report = {"kept": kept[:MOST_REPORTED], "warning": warning}
    Path("/dev/termination-log").write_text(json.dumps(report), encoding="utf-8")


def choose() -> str:
    if SETTINGS["backup"] != "latest":
        found = [snapshot for snapshot in snapshots() if snapshot["id"].startswith(SETTINGS["backup"])]
    else:
        # restic passes over a snapshot that it cannot read, and the one before would be taken for the latest.
        found = snapshots()
        if len(run("restic", "list", "snapshots", "--no-lock").split()) != len(found):
            sys.exit("the record of a backup is damaged, so the latest is unknown: name one by its ID")
        found = [snapshot for snapshot in found if snapshot["hostname"] == SETTINGS["cloud"]] or found
        newest = {(snapshot["hostname"], *snapshot.get("tags", [])): snapshot for snapshot in reversed(found)}
        if len(newest) > 1:
            choices = ", ".join(f"{it['short_id']} ({it['hostname']}, {it['time'][:19]})" for it in newest.values())
            sys.exit(f"several clouds have backups here: name one by its ID. The latest of each are {choices}")
    if not found:
        sys.exit(f"there is no backup {SETTINGS['backup']}")
    return str(found[0]["short_id"])


def read(snapshot: str, take: Callable[[str, IO[bytes]], None]) -> bytes:
    """Hands each file but the manifest to take, and returns the manifest once all that it promises has come."""
    manifest, seen, fault = b"", set(), ""
    command = ["restic", "dump", "--no-lock", snapshot, "/" + ARCHIVE]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as dump:
        assert dump.stdout
        try:
            with tarfile.open(fileobj=dump.stdout, mode="r|") as archive:
                for member in archive:
                    seen.add(member.name)
                    if (content := archive.extractfile(member)) and member.name == MANIFEST:
                        manifest = content.read()
                    elif content:
                        take(member.name, content)
        except tarfile.TarError as error:
            fault = f"is cut short ({error})"
        while dump.stdout.read(1 << 20):
            pass
    if dump.returncode:
        fault = "cannot be read whole"
    promised = json.loads(manifest) if manifest and not fault else {}
    parts = {"databases": DATABASES, "northbound": NORTHBOUND, "images": IMAGES}
    needed = [MANIFEST, *(name for part, name in parts.items() if promised.get(part))]
    if missing := [name for name in needed if name not in seen]:
        fault = fault or f"lacks {', '.join(missing)}"
    if fault:
        sys.exit(f"the backup {snapshot} {fault}: restore another")
    return manifest


def check() -> None:
    from secret_client import patch_secret

    snapshot = choose()
    patch_secret(SETTINGS["report"], {"id": snapshot.encode(), MANIFEST: read(snapshot, lambda _name, _content: None)})


def put_back(name: str, content: IO[bytes]) -> None:
    elsewhere = {DATABASES: Path("/tmp", DATABASES), NORTHBOUND: NORTHBOUND_DIR / "nb.db.restored"}
    target = elsewhere.get(name, IMAGES_DIR / Path(name).name)
    target.parent.mkdir(exist_ok=True)
    with target.open("wb") as file:
        shutil.copyfileobj(content, file)
        file.flush()
        os.fsync(file.fileno())


def restore() -> None:
    if json.loads(read(SETTINGS["backup"], put_back))["databases"]:
        with Path("/tmp", DATABASES).open("rb") as dump:
            # An error would otherwise quote its statement, with what the rows hold.
            run("mariadb", SQL_LOGIN, "--skip-print-query-on-error", stdin=dump)


if __name__ == "__main__":
    os.environ.update(SETTINGS["environment"], TZ="UTC")
    {"backup": backup, "pack": pack, "check": check, "restore": restore}[sys.argv[1]]()
