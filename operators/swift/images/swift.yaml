tag: "2025.1"
from: python
packages:
  - haproxy
  - python3-swift
  - rsync
extract:
  - swift
  - swift-account
  - swift-container
  - swift-object
  - swift-object-expirer
  - swift-proxy
remove:
  - /etc/swift
checks:
  - [swift-proxy-server, --help]
  - [swift-object-server, --help]
  - [swift-object-expirer, --help]
  - [python3, -c, import swift.common.ring]
  - [haproxy, -v]
  - [rsync, --version]
