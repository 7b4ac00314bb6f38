#!/usr/bin/env bash
# Runs a whole Ceph in /var/lib/ceph, with its monitor on ADDRESS.
set -euo pipefail
cd /var/lib/ceph

if [[ ! -e created ]]; then
  rm -rf ./*
  mkdir mon osd mgr mds
  fsid=$(</proc/sys/kernel/random/uuid)
  cat >ceph.conf <<CONF
[global]
fsid = $fsid
mon_host = ${ADDRESS:?}
public_addr = $ADDRESS
keyring = $PWD/keyring
run_dir = /tmp
mon_data = $PWD/mon
mgr_data = $PWD/mgr
mds_data = $PWD/mds
osd_data = $PWD/osd
# Debian's default lacks /usr.
osd_class_dir = $(echo /usr/lib/*/rados-classes)
log_to_file = false
mon_cluster_log_to_file = false
auth_allow_insecure_global_id_reclaim = false
mgr_initial_modules =
mon_allow_pool_size_one = true
mon_warn_on_pool_no_redundancy = false
mon_data_avail_crit = 1
osd_pool_default_size = 1
osd_pool_default_pg_num = 8
osd_pool_default_pg_autoscale_mode = off
osd_crush_chooseleaf_type = 0
osd_op_queue = wpq
osd_memory_target = 1G
bluestore_block_create = true
bluestore_block_size = 60G
CONF
  ceph-authtool keyring --create-keyring --name mon. --gen-key --cap mon 'allow *'
  ceph-authtool keyring --name client.admin --gen-key --cap mon 'allow *' --cap osd 'allow *' --cap mgr 'allow *' --cap mds 'allow *'
  ceph-authtool keyring --name mgr.a --gen-key --cap mon 'allow profile mgr' --cap osd 'allow *' --cap mds 'allow *'
  ceph-authtool keyring --name mds.a --gen-key --cap mon 'allow profile mds' --cap mgr 'allow profile mds' --cap osd 'allow *' --cap mds 'allow *'
  ceph-authtool keyring --name osd.0 --gen-key --cap mon 'allow profile osd' --cap mgr 'allow profile osd' --cap osd 'allow *'
  ceph-mon --conf ceph.conf --mkfs --id a --keyring keyring
fi

export CEPH_CONF=$PWD/ceph.conf
trap 'kill $(jobs -p); wait' TERM
ceph-mon --foreground --id a &

if [[ ! -e created ]]; then
  osd=$(</proc/sys/kernel/random/uuid)
  ceph osd new "$osd"
  ceph-osd --id 0 --mkfs --osd-uuid "$osd"
  touch created
fi
ceph-mgr --foreground --id a &
ceph-osd --foreground --id 0 &
ceph-mds --foreground --id a &
wait -n
