"""Log in to the broker with Neutron's configuration."""

import oslo_messaging
from oslo_config import cfg

cfg.CONF(["--config-file", "/etc/c5c3/neutron.conf"])
with oslo_messaging.get_rpc_transport(cfg.CONF)._driver._get_connection(retry=0):
    print("connected")
