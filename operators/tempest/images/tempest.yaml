tag: "43"
from: python
omit:
  # Only scenarios and Tempest's own unit tests need these.
  - e2fsprogs
  - perl
  - python3-os-testr
  - python3-os-collect-config
  - subunit
  - tempest
  - testrepository
packages:
  - barbican-tempest-plugin
  - designate-tempest-plugin
  - heat-tempest-plugin
  - ironic-tempest-plugin
  - magnum-tempest-plugin
  - manila-tempest-plugin
  - octavia-tempest-plugin
  - iputils-ping
  - python3-tempest
extract:
  - tempest
  # Again, since installing leaves out every directory named tests.
  - barbican-tempest-plugin
  - designate-tempest-plugin
  - heat-tempest-plugin
  - ironic-tempest-plugin
  - magnum-tempest-plugin
  - manila-tempest-plugin
  - octavia-tempest-plugin
remove:
  - /etc/tempest
take:
  /usr/share/tempest/guest.raw: idle-guest:/idle.raw
checks:
  - [tempest, --version]
  - [stestr, --version]
  - [python3, -c, "import openstack, subunit, tempest.api.compute.base, barbican_tempest_plugin.tests.api.base"]
  - [test, -s, /usr/share/tempest/guest.raw]
