# Builds /tiny.raw, the disk of the test guest. It is not a container image.
from: base
omit:
  - initramfs-tools
  - systemd
packages:
  - busybox-static
  - dosfstools
  - kmod
  - linux-image-cloud-amd64
  - mtools
  - syslinux
files:
  /guest/etc/acpi/PWRF/00000080: guest/power-button.sh
  /guest/etc/dhcp-event: guest/dhcp-event.sh
  /guest/init: guest/init.sh
  /guest/www/cgi-bin/index.cgi: guest/status.sh
  /guest/www/cgi-bin/disk: guest/disk.sh
  /usr/local/bin/make-disk: guest/make-disk.sh
  /syslinux.cfg: guest/syslinux.cfg
run: [make-disk]
