#!/bin/sh
# The test guest's only service manager. Tests read its "c5c3-guest:" lines from the console log.
export PATH=/bin

load_modules() {
	for module in /modules/"$1"/*; do
		insmod "$module"
	done
}

# The guest has no metadata client; its name comes from the config drive, if it has one.
read_config_drive() {
	load_modules drives
	for _ in 1 2 3 4 5; do
		if drive=$(findfs LABEL=config-2 2>/dev/null) && mount -r -t iso9660 "$drive" /mnt; then
			hostname "$(sed 's/.*"hostname": *"\([^".]*\).*/\1/' /mnt/openstack/latest/meta_data.json)"
			echo "c5c3-guest: hostname $(hostname) from the config drive"
			return
		fi
		sleep 1
	done
}

mount -t devtmpfs dev /dev
mount -t proc proc /proc
mount -t sysfs sys /sys
echo "c5c3-guest: boot $(cat /proc/sys/kernel/random/boot_id)"

load_modules early
acpid -c /etc/acpi
ip link set lo up
ip link set eth0 up
httpd -p 80 -h /www
udhcpc -f -i eth0 -s /etc/dhcp-event -O mtu -T 1 -A 1 >/dev/null 2>&1 &
read_config_drive
wait
