# For the lab's suites. A ControlPlane's own Valkey runs the image that its operator chooses.
tag: "8.1"
from: base
packages:
  - valkey-server
remove:
  - /etc/valkey
checks:
  - [valkey-server, --version]
  - [valkey-cli, --version]
