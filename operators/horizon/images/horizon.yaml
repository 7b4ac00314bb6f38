tag: "2025.1"
from: python
packages:
  - libjs-jquery
  - libjs-jquery-cookie
  - python3-babel
  - python3-django-horizon
  # What the plug-ins need.
  - python3-designateclient
  - python3-heatclient
  - python3-ironicclient
  - python3-magnumclient
  - python3-manilaclient
  - python3-xstatic-angular-uuid
  - python3-xstatic-angular-vis
  - python3-xstatic-filesaver
  - python3-xstatic-js-yaml
  - python3-xstatic-json2yaml
extract:
  - openstack-dashboard
  - python3-designate-dashboard
  # Again, since installing leaves out every directory named locale, and Django has code there.
  - python3-django
  - python3-heat-dashboard
  - python3-ironic-ui
  - python3-magnum-ui
  - python3-manila-ui
  - python3-octavia-dashboard
files:
  /usr/local/bin/build-dashboard: build-dashboard.sh
run: [build-dashboard]
checks:
  - [python3, -c, "import django.core.wsgi, openstack_dashboard, pymemcache"]
  - [test, -s, /var/lib/openstack-dashboard/static/dashboard/manifest.json]
