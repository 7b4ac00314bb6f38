#!/bin/sh
# The OpenStack client, logged in as the cloud's administrator unless OS_* variables say otherwise.
set -eu

if [ -z "${LAB_OWN_MOUNTS:-}" ]; then
  LAB_OWN_MOUNTS=1 exec unshare --mount "$0" "$@"
fi

# This mount belongs to the new namespace, and goes with it.
private=/run/lab/private
mount --mkdir -t tmpfs -o mode=700 tmpfs "$private"
if [ -z "${OS_AUTH_URL:-}${OS_CLIENT_CONFIG_FILE:-}" ]; then
  kubectl get secret cloud-admin-clouds --namespace openstack \
    --output 'go-template={{index .data "clouds.yaml" | base64decode}}' >"$private/clouds.yaml"
  export OS_CLIENT_CONFIG_FILE="$private/clouds.yaml" OS_CLOUD="${OS_CLOUD:-admin-internal}"
fi
if [ -z "${OS_CACERT:-}" ]; then
  kubectl get secret cloud-admin-clouds --namespace openstack --ignore-not-found \
    --output 'go-template={{with .data.cacert}}{{base64decode .}}{{end}}' >"$private/ca.crt"
  # Mistral's client ignores OS_CACERT.
  [ ! -s "$private/ca.crt" ] || export OS_CACERT="$private/ca.crt" REQUESTS_CA_BUNDLE="$private/ca.crt"
fi

# Only /usr comes from the client's image, so the caller's files stay where they are.
mount --bind /run/lab/openstack-client/usr /usr
exec /usr/bin/openstack "$@"
