#!/bin/bash
# Makes a bootable FAT disk of a kernel and an initramfs built from /guest, without mounting anything.
set -euo pipefail

kernel=$(basename /usr/lib/modules/*)

# Copies modules and their dependencies into a directory, numbered in the order that they load.
add_modules() {
	local dir=/guest/modules/$1 count=10 module
	shift
	mkdir -p "$dir"
	for module in $(modprobe --set-version "$kernel" --show-depends --all "$@" | awk '$1 == "insmod" && !seen[$2]++ { print $2 }'); do
		count=$((count + 1))
		busybox xzcat "$module" >"$dir/$count-$(basename "$module" .xz)"
	done
}

add_modules early virtio_pci virtio_net button evdev
add_modules drives virtio_blk ata_piix ahci sr_mod isofs

mkdir -p /guest/{bin,dev,mnt,proc,run,sys,var/log,var/run}
cp /usr/bin/busybox /guest/bin/
for applet in $(busybox --list); do
	[[ $applet == busybox ]] || ln -s busybox "/guest/bin/$applet"
done
# Left uncompressed: an emulated CPU reads faster than it inflates.
(cd /guest && find . | busybox cpio -o -H newc) >/tmp/initrd

mkfs.fat -C /tiny.raw $((24 * 1024))
mcopy -i /tiny.raw "/boot/vmlinuz-$kernel" ::vmlinuz
mcopy -i /tiny.raw /tmp/initrd /syslinux.cfg ::
syslinux --install /tiny.raw
