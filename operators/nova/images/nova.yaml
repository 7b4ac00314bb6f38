tag: "2025.1"
testingTag: "2026.1"
from: ceph-client
omit:
  # Only hypervisors need these; nova-compute adds what it uses.
  - e2fsprogs
  - genisoimage
  - openssh-client
  - python3-ceph
  # Only speeds up the unmasking of keystrokes in the console proxy.
  - python3-numpy
packages:
  - python3-nova
extract:
  - nova-common
  - nova-conductor
  - nova-consoleproxy
  - nova-scheduler
  - novnc
  - python3-blazarnova
remove:
  - /etc/nova/policy.d
  - /etc/sudoers.d/nova-common
  - /usr/share/novnc/utils
copy:
  /etc/nova/api-paste.ini: /usr/share/nova-common/api-paste.ini
# From 3.14, Python no longer forks by default, and the console proxy's children need their parent's state.
run: [sed, -i, 's/multiprocessing.Process(/multiprocessing.get_context("fork").Process(/', /usr/lib/python3/dist-packages/websockify/websockifyserver.py]
checks:
  - [nova-manage, --version]
  - [nova-status, --help]
  - [nova-scheduler, --help]
  - [nova-conductor, --help]
  - [nova-novncproxy, --help]
  - [python3, -c, "import nova.api.openstack.wsgi_app, nova.api.openstack.compute.routes, nova.api.metadata.handler"]
  - [python3, -c, import blazarnova.scheduler.filters.blazar_filter]
  - [grep, -F, 'get_context("fork")', /usr/lib/python3/dist-packages/websockify/websockifyserver.py]
  - [cat, /etc/nova/api-paste.ini, /etc/nova/rootwrap.conf, /usr/share/novnc/vnc_lite.html]
