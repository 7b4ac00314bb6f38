"""Run a service's upgrade check, and let warnings pass. Arguments: COMMAND ARGUMENT..."""

import re
import subprocess
import sys

WARNING = 1


def main(*command: str) -> None:
    run = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    print(run.stdout, flush=True)
    rows = [" ".join(row.replace("|", " ").split()) for row in re.split(r"\+-+\+", run.stdout)]
    if failed := [row for row in rows if "Result: Failure" in row]:
        sys.exit("; ".join(failed))
    # A crash has the status of a warning, and no report.
    if run.returncode != WARNING or not any("Result: Warning" in row for row in rows):
        sys.exit(run.returncode)


if __name__ == "__main__":
    main(*sys.argv[1:])
