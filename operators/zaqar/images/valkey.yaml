# For Zaqar's messages. A ControlPlane's Valkey for locks runs the image that its operator chooses.
tag: "8.1"
from: base
packages:
  - valkey-server
remove:
  - /etc/valkey
checks:
  - [valkey-server, --version]
  - [valkey-cli, --version]
