tag: "2.19"
from: base
packages:
  - ansible-core
  - openssh-client
env:
  HOME: /tmp
checks:
  - [ansible-playbook, --version]
  - [ssh, -V]
