#!/bin/sh
# Gives the plain host keys of its own, and a user who may use sudo. Argument: USER
set -eu
if ! id "$1" >/dev/null 2>&1; then
  rm -f /etc/ssh/ssh_host_*
  ssh-keygen -A
  useradd --create-home "$1"
  echo "$1 ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/lab
  ssh-keygen -q -t ed25519 -N '' -f /run/login
  install -D -m 644 /run/login.pub "/home/$1/.ssh/authorized_keys"
  # The store outlives the host, but its containers do not.
  podman rm --all --force --time=0
fi
# Without keys it has failed at boot, too often for systemd to start it.
systemctl reset-failed ssh
systemctl restart ssh
