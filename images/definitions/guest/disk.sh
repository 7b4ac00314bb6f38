#!/bin/sh
# Answers /cgi-bin/disk?SERIAL with the first sector of the disk with that serial number. A POST writes it first.
for disk in /sys/block/vd*; do
	[ "$(cat "$disk/serial")" = "${QUERY_STRING:-}" ] && device=/dev/${disk##*/}
done
if [ -z "${device:-}" ]; then
	printf 'Status: 404 Not Found\r\n\r\n'
	exit
fi
[ "${REQUEST_METHOD:-}" != POST ] || head -c "${CONTENT_LENGTH:?}" | dd of="$device" conv=fsync 2>/dev/null
printf 'Content-Type: application/octet-stream\r\n\r\n'
dd if="$device" count=1 iflag=direct 2>/dev/null
