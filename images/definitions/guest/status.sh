#!/bin/sh
# Answers GET /, so that a test can tell whether the guest has rebooted.
printf 'Content-Type: text/plain\r\n\r\n'
echo "boot $(cat /proc/sys/kernel/random/boot_id)"
echo "uptime $(cat /proc/uptime)"
