#!/usr/bin/env bash
# Copies the pod's certificate to the node, where guests that have outlived their pod find it too.
# With --follow, hands each renewal to libvirtd and to the running guests.
set -euo pipefail

mounted=/etc/c5c3-tls
installed=/etc/libvirt/pki

copy() {
  mkdir -p "$installed"
  install -m 600 "$1/ca.crt" "$installed/ca-cert.pem"
  for role in server client; do
    install -m 600 "$1/tls.crt" "$installed/$role-cert.pem"
    install -m 600 "$1/tls.key" "$installed/$role-key.pem"
  done
}

# The kubelet swaps this link, so the files behind one reading of it belong together.
version() { readlink -f "$mounted/..data"; }

if [[ ${1-} != --follow ]]; then
  copy "$(version)"
  exit
fi

trap exit TERM
handed=
while true; do
  current=$(version)
  if [[ $current != "$handed" ]] && copy "$current" && virt-admin --quiet server-update-tls libvirtd; then
    for guest in $(virsh --quiet list --uuid); do
      virsh --quiet domdisplay-reload "$guest" --type 0 || echo "guest $guest keeps its console's certificate" >&2
    done
    handed=$current
  fi
  sleep 10 &
  wait
done
