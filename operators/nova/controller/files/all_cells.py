"""Run the scheduler or the console proxy for several cells, of which any may be down. Arguments: PROGRAM ARGUMENT..."""

import importlib
import sys
from typing import Any

sys.argv.pop(0)
NAME = sys.argv[0].removeprefix("nova-")
PROGRAM = importlib.import_module("nova.cmd." + NAME)  # It may patch the standard library, so it comes first.

from nova import context, exception, objects  # noqa: E402
from nova.objects import host_mapping  # noqa: E402
from oslo_log import log  # noqa: E402

LOG = log.getLogger("nova.all_cells")
CELL_SECONDS = 10


def cells(admin: Any) -> list[Any]:
    return [cell for cell in objects.CellMappingList.get_all(admin) if not cell.is_cell0()]


def discover_in_each_cell() -> None:
    """Left alone, Nova stops at the first cell that fails."""
    discover = host_mapping.discover_hosts

    def discover_all(admin: Any) -> list[Any]:
        found = []
        for cell in cells(admin):
            try:
                found += discover(admin, cell_uuid=cell.uuid)
            except exception.HostMappingExists:
                raise
            except Exception as error:
                LOG.warning("No hosts can be discovered in the cell %s: %s", cell.name, error)
        return found

    host_mapping.discover_hosts = discover_all


def find_tokens_in_each_cell() -> None:
    """Left alone, Nova needs a proxy for each cell, since a console's token is in its server's."""
    handler = importlib.import_module("nova.console.websocketproxy").NovaProxyRequestHandler
    look_up = handler._get_connect_info

    def look_up_all(self: Any, admin: Any, token: str) -> Any:
        answers = context.scatter_gather_cells(admin, cells(admin), CELL_SECONDS, attempt, self, token)
        for answer in answers.values():
            if answer is not None and not context.is_cell_failure_sentinel(answer):
                return answer
        raise exception.InvalidToken(token="***")

    def attempt(there: Any, self: Any, token: str) -> Any:
        try:
            return look_up(self, there, token)
        except exception.InvalidToken:
            return None

    handler._get_connect_info = look_up_all


if __name__ == "__main__":
    {"scheduler": discover_in_each_cell, "novncproxy": find_tokens_in_each_cell}[NAME]()
    PROGRAM.main()
