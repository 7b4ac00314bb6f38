tag: "43"
from: python
omit:
  # Only other services' plugins and Tempest's own unit tests need these.
  - e2fsprogs
  - heat-tempest-plugin
  - perl
  - python3-gabbi
  - python3-os-testr
  - python3-oslotest
  - subunit
  - testrepository
packages:
  - iputils-ping
  - python3-tempest
extract:
  - tempest
remove:
  - /etc/tempest
take:
  /usr/share/tempest/guest.raw: idle-guest:/idle.raw
checks:
  - [tempest, --version]
  - [stestr, --version]
  - [python3, -c, "import openstack, subunit, tempest.api.compute.base"]
  - [test, -s, /usr/share/tempest/guest.raw]
