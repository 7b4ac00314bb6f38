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
remove:
  - /etc/mysql/debian*
  - /etc/mysql/conf.d/*
  - /etc/mysql/mariadb.conf.d
  - /var/lib/mysql
directories:
  - /run/mysqld
  - /var/lib/mysql
files:
  /etc/mysql/mariadb.cnf: mariadb/mariadb.cnf
  /usr/local/bin/start-mariadb: mariadb/start-mariadb.sh
user: "999:999"
env:
  # The operator's Galera initialisation script reads it.
  MARIADB_VERSION: "11.8"
entrypoint: [start-mariadb]
checks:
  - [mariadbd, --version]
  - [mariadb-dump, --version]
  - [mariadb-backup, --version]
