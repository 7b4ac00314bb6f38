# Debian's essential packages, and what most maintainer scripts expect to find.
packages:
  - adduser
  - ca-certificates
  - libstdc++6
  - mawk
  - netbase
  - procps
  - tzdata
user: "65534:65534"
env:
  PATH: /usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
  LANG: C.UTF-8
