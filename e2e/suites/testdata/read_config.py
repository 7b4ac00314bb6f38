"""Print, as JSON, what oslo.config reads from the file on standard input."""

import json
import re
import sys
import tempfile

from oslo_config import cfg

text = sys.stdin.buffer.read()
names = re.findall(r"^option\d+", text.decode(), re.MULTILINE)
conf = cfg.ConfigOpts()
conf.register_opts([cfg.StrOpt(name) for name in names])
with tempfile.NamedTemporaryFile() as file:
    file.write(text)
    file.flush()
    conf(["--config-file", file.name])
    print(json.dumps({name: conf[name] for name in names}))
