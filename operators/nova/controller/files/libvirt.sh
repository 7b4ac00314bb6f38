#!/usr/bin/env bash
# Runs libvirtd so that its guests outlive this pod.
set -euo pipefail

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

# virtlogd holds the pipes of the guests' consoles, so one from an earlier pod keeps running.
pid_file=/run/libvirt/virtlogd.pid
if [[ ! -s $pid_file ]] || ! grep -qsx virtlogd "/proc/$(<"$pid_file")/comm"; then
  virtlogd --daemon --pid-file "$pid_file"
fi

exec libvirtd
