tag: "2025.1"
from: ceph-client
omit:
  - graphviz
  - libxml2-dev
  - libxslt1-dev
  # The S3 store, which adds 100 MB.
  - python3-boto3
packages:
  - python3-glance
  - python3-swiftclient
extract:
  - glance-api
  - glance-common
remove:
  - /etc/glance/glance-api-uwsgi.ini
  - /etc/glance/policy.d
copy:
  /etc/glance/glance-api-paste.ini: /usr/share/glance-common/glance-api-paste.ini
  /etc/glance/schema-image.json: /usr/share/glance-common/schema-image.json
run: [ln, -s, /usr/share/glance-common/metadefs, /etc/glance/metadefs]
checks:
  - [glance-manage, --version]
  - [glance-status, --help]
  - [python3, -c, "import swiftclient, glance.common.wsgi_app, glance.api.v2.router, rbd"]
  - [qemu-img, --version]
  - [cat, /etc/glance/glance-api-paste.ini]
  - [cat, /etc/glance/metadefs/operating-system.json]
