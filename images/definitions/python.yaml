# uWSGI, and every library that two or more of the OpenStack services need.
from: base
omit:
  # Documentation, translations and desktop integration.
  - ieee-data
  - libjs-jquery
  - libjs-sphinxdoc
  - libjs-underscore
  - python3-babel
  - python3-docutils
  - python3-sphinx
  - xclip
  # Drivers for back ends that the operators do not offer.
  - open-iscsi
  - python3-confluent-kafka
  - python3-etcd3
  - python3-gevent
  - python3-mysqldb
  - python3-psycopg2
  - python3-zmq
packages:
  - python3-castellan
  - python3-cursive
  - python3-defusedxml
  - python3-httplib2
  - python3-keystonemiddleware
  - python3-memcache
  - python3-microversion-parse
  - python3-novaclient
  - python3-openstackclient
  - python3-os-brick
  - python3-os-resource-classes
  - python3-os-traits
  - python3-os-vif
  - python3-oslo.cache
  - python3-oslo.db
  - python3-oslo.limit
  - python3-oslo.messaging
  - python3-oslo.middleware
  - python3-oslo.policy
  - python3-oslo.privsep
  - python3-oslo.reports
  - python3-oslo.rootwrap
  - python3-oslo.service
  - python3-oslo.upgradecheck
  - python3-oslo.versionedobjects
  - python3-osprofiler
  - python3-paramiko
  - python3-pymemcache
  - python3-pymysql
  - python3-redis
  # SQLAlchemy's compiled parts.
  - python3-sqlalchemy-ext
  - python3-tooz
  - uwsgi-core
  - uwsgi-plugin-python3
files:
  /usr/local/bin/patch-libraries: python/patch-libraries.sh
run: [patch-libraries]
env:
  PYTHONUNBUFFERED: "1"
  UWSGI_PLUGINS: python3
  # Lets stevedore cache its scan of entry points whatever the user's home is.
  XDG_CACHE_HOME: /tmp/.cache
