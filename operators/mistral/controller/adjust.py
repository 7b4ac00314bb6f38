"""Makes both kinds of trigger work.

Cron triggers are Eventlet's threads in the API, which never run under uWSGI.
Event triggers listen on the virtual host for calls, to which no other service sends.
"""

from collections.abc import Callable
from types import SimpleNamespace

TOPIC = "notifications_mistral"
PRIORITIES = ("audit", "critical", "debug", "error", "info", "sample", "warn")


def adjust(program: str) -> None:
    if program != "mistral-server":
        return
    import oslo_messaging
    from mistral import messaging
    from mistral.cmd import launch
    from mistral.services import periodic

    def run_cron_triggers() -> None:
        if launch.CONF.cron_trigger.enabled:
            periodic.setup()

    def empty_the_topic() -> None:
        """Triggers have queues of their own, and the one that senders declare would grow for ever."""
        discard = SimpleNamespace(**dict.fromkeys(PRIORITIES, lambda *_: None))
        transport = oslo_messaging.get_notification_transport(launch.CONF)
        targets = [oslo_messaging.Target(topic=TOPIC)]
        oslo_messaging.get_notification_listener(transport, targets, [discard], executor="threading").start()

    def follow(server: str, work: Callable[[], None]) -> None:
        start = launch.LAUNCH_OPTIONS[server]

        def start_both() -> None:
            start()
            work()

        launch.LAUNCH_OPTIONS[server] = start_both

    messaging.transport = SimpleNamespace(get_transport=oslo_messaging.get_notification_transport)
    follow("engine", run_cron_triggers)
    follow("event-engine", empty_the_topic)
