tag: "18.2"
from: ceph-client
packages:
  - haproxy
  - radosgw
take:
  /usr/bin/radosgw-admin: ceph-tools:/usr/bin/radosgw-admin
checks:
  - [radosgw, --version]
  - [radosgw-admin, --version]
  - [haproxy, -v]
