"""Gives uWSGI Vitrage's API, and lets the graph read Aodh's alarms although one of them asks Prometheus."""

from typing import Any


def api() -> Any:
    from vitrage.api import app
    from vitrage.common import config

    config.parse_config([])
    return app.load_app()


def adjust(program: str) -> None:
    if program != "vitrage-graph":
        return
    from vitrage.datasources.aodh.driver import AodhDriver

    type_of, list_rules = AodhDriver._get_aodh_alarm_type, AodhDriver._init_alarm_type_to_rule

    def known_type_of(self: Any, alarm: dict[str, Any]) -> Any:
        return "prometheus" if alarm["type"] == "prometheus" else type_of(self, alarm)

    def list_all_rules(self: Any) -> None:
        list_rules(self)
        self.alarm_rule_types["prometheus"] = "prometheus_rule"
        self.convert_rule_actions["prometheus"] = lambda _rule: {"resource_id": None}

    AodhDriver._get_aodh_alarm_type, AodhDriver._init_alarm_type_to_rule = known_type_of, list_all_rules
