#!/usr/bin/env bash
# Installs what the image builder and the lab need on Debian or Ubuntu. Run it as root.
set -euo pipefail

missing=()
for package in ca-certificates curl debian-archive-keyring git make mmdebstrap util-linux; do
  [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
done
[[ ${#missing[@]} -gt 0 ]] || exit 0

# An unrelated source that is down must not stop the installation.
apt-get update --quiet || true
DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet --no-install-recommends "${missing[@]}"
