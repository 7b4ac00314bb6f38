#!/usr/bin/env bash
# Runs libvirtd so that its guests outlive this pod.
set -euo pipefail

# A pool's node that has registered anew looks free, whatever runs there.
if [[ -n ${CLOUD-} ]]; then
  if [[ -s /etc/libvirt/cloud && $(</etc/libvirt/cloud) != "$CLOUD" ]] && compgen -G '/etc/libvirt/qemu/*.xml' >/dev/null; then
    echo "this node has guests of another cloud: an administrator has to correct its label c5c3.io/cloud" >&2
    exit 1
  fi
  echo "$CLOUD" >/etc/libvirt/cloud
fi

# The container runtime ends whatever is in the pod's cgroup, and children inherit ours, so leave it:
# in the one hierarchy of cgroup v2, or in each of v1.
hierarchies=(/sys/fs/cgroup)
[[ -e /sys/fs/cgroup/cgroup.controllers ]] || hierarchies=(/sys/fs/cgroup/*)
for hierarchy in "${hierarchies[@]}"; do
  [[ -e $hierarchy/cgroup.procs ]] || continue
  guests=$hierarchy/c5c3-guests
  mkdir -p "$guests"
  for limit in cpuset.cpus cpuset.mems; do
    # A new v1 cpuset is empty, and takes no process.
    if [[ -e $hierarchy/tasks && -e $hierarchy/$limit ]]; then cat "$hierarchy/$limit" >"$guests/$limit"; fi
  done
  echo $$ >"$guests/cgroup.procs"
done

cp /etc/c5c3/{libvirtd,qemu}.conf /etc/libvirt/
chmod u+w /etc/libvirt/*.conf

# libvirt refuses a migration between nodes whose firmware gives the same UUID.
[[ -s /etc/libvirt/host-uuid ]] || cat /proc/sys/kernel/random/uuid >/etc/libvirt/host-uuid
echo "host_uuid = \"$(</etc/libvirt/host-uuid)\"" >>/etc/libvirt/libvirtd.conf

# virtlogd holds the pipes of the guests' consoles, so one from an earlier pod keeps running.
pid_file=/run/libvirt/virtlogd.pid
if [[ ! -s $pid_file ]] || ! grep -qsx virtlogd "/proc/$(<"$pid_file")/comm"; then
  virtlogd --daemon --pid-file "$pid_file"
fi

[[ -e /etc/c5c3/renew.sh ]] || exec libvirtd

bash /etc/c5c3/renew.sh
# As a client, during a migration, libvirtd looks nowhere else.
mkdir -p /etc/pki/{CA,libvirt/private}
ln -sf /etc/libvirt/pki/ca-cert.pem /etc/pki/CA/cacert.pem
for role in server client; do
  ln -sf "/etc/libvirt/pki/$role-cert.pem" "/etc/pki/libvirt/${role}cert.pem"
  ln -sf "/etc/libvirt/pki/$role-key.pem" "/etc/pki/libvirt/private/${role}key.pem"
done
exec libvirtd --listen
