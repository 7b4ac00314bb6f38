"""Prints how many milliseconds oslo.messaging first sleeps when a call's reply is not there yet."""

import time
from unittest import mock

from oslo_messaging._drivers import amqpdriver

waiters = amqpdriver.ReplyWaiters()
waiters.add("call")
with mock.patch.object(time, "sleep", side_effect=lambda _: waiters.put("call", {})) as sleep:
    waiters.get("call", timeout=60)
print(round(sleep.call_args.args[0] * 1000), end="")
