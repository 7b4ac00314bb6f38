# Runs under mariadb-operator.
tag: "11.8"
from: base
users:
  mysql: 999
omit:
  # Only legacy helper scripts are Perl.
  - libconfig-inifiles-perl
  - libdbi-perl
  - perl
packages:
  - mariadb-backup
  - mariadb-server
  # For the operator's Galera initialisation script, as is /docker-entrypoint-initdb.d.
  - pwgen
remove:
  - /etc/mysql/debian*
  - /etc/mysql/conf.d/*
  - /etc/mysql/mariadb.conf.d
  - /var/lib/mysql
directories:
  - /etc/mysql/mariadb.conf.d
  - /docker-entrypoint-initdb.d
  - /run/mysqld
  - /var/lib/mysql
files:
  /etc/mysql/mariadb.cnf: mariadb/mariadb.cnf
  # The name that it has in the upstream image.
  /usr/local/bin/docker-entrypoint.sh: mariadb/entrypoint.sh
user: "999:999"
env:
  # The operator's Galera initialisation script reads it.
  MARIADB_VERSION: "11.8"
entrypoint: [docker-entrypoint.sh]
checks:
  - [mariadbd, --version]
  - [mariadb-dump, --version]
  - [mariadb-backup, --version]
