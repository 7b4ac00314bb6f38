"""Gives each guest the broker's CA, where its configuration names it."""

from pathlib import Path
from typing import Any

CA = Path(__file__).with_name("messaging-ca.crt")


def adjust(program: str) -> None:
    if program != "trove-taskmanager" or not CA.exists():
        return
    from trove.instance.models import BaseInstance

    stock = BaseInstance.get_injected_files

    def with_ca(*arguments: Any, **keywords: Any) -> dict[str, str]:
        return {**stock(*arguments, **keywords), str(CA): CA.read_text(encoding="ascii")}

    BaseInstance.get_injected_files = with_ca
