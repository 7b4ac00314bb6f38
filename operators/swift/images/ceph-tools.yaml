# For radosgw-admin, which ceph-client leaves out.
from: base
extract:
  - ceph-common
