"""Has the one decision engine read the queue that Nova declares. With one of its own, that would grow for ever."""

from watcher.common import rpc


def adjust(_program: str) -> None:
    listen = rpc.get_notification_listener
    rpc.get_notification_listener = lambda *arguments, pool, **keywords: listen(*arguments, **keywords)
