# Holds what Cortex's datasources have fetched.
tag: "17"
from: base
# The server's libraries, but for LLVM, which only just-in-time compilation loads.
packages: [libgssapi-krb5-2, libicu76, libldap2, liblz4-1, libpq5, libreadline8t64, libxml2]
# Installed, they would bring in Perl and create a cluster.
extract: [postgresql-17, postgresql-client-17]
remove:
  - /usr/lib/postgresql/17/lib/bitcode
  - /usr/lib/postgresql/17/lib/llvmjit*
env:
  PATH: /usr/lib/postgresql/17/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
checks:
  - [initdb, --no-sync, --auth=reject, /tmp/data]
  - [postgres, --version]
  - [pg_isready, --version]
  - [psql, --version]
