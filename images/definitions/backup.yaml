# Dumps and restores a cloud's data.
tag: "0.18"
from: base
omit:
  # Only legacy helper scripts are Perl.
  - libconfig-inifiles-perl
  - perl
packages:
  - mariadb-client
  - openvswitch-common
  - python3
  - restic
checks:
  - [restic, version]
  - [mariadb, --version]
  - [mariadb-dump, --version]
  - [ovsdb-client, --version]
  - [python3, -c, import ssl]
